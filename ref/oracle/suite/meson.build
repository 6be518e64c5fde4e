oracle_sources += files(
  'calls.c',
  'capabilities.c',
  'cases.c',
  'golden.c',
  'golden_paths.c',
  'golden_set.c',
  'image_search.c',
  'layout.c',
  'suite.c',
)
