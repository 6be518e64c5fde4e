ref_sources += files(
  'arrays.c',
  'context.c',
  'pipe.c',
  'query.c',
  'recording.c',
  'relay.c',
  'textures.c',
)
