ref_sources += files(
  'player.c',
  'reader.c',
  'writer.c',
)
