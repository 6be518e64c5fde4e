subdir('pixel')

ref_sources += files(
  'byte_writer.c',
  'commands.c',
  'deviations.c',
  'hangs.c',
  'hazards.c',
  'inherited.c',
  'mode.c',
  'primitive.c',
  'rdp.c',
  'readback.c',
  'registers.c',
  'scheduler.c',
  'tmem.c',
  'usage.c',
  'variation.c',
)
