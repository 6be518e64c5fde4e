subdir('state')
subdir('texture')
subdir('pixel')
subdir('vertex')
subdir('debug')

ref_sources += files(
  'context.c',
  'draw.c',
  'fifo.c',
  'queue.c',
  'registers.c',
  'unknown_inputs.c',
)
