oracle_sources += files(
  'backend.c',
  'geometry.c',
  'passes.c',
  'reduce.c',
  'reducer.c',
)
