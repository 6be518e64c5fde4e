ref_sources += files(
  'player.c',
  'reader.c',
  'recorder.c',
  'writer.c',
)
