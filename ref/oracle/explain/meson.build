oracle_sources += files(
  'diff.c',
  'explain.c',
  'format.c',
  'listing.c',
  'tree.c',
  'views.c',
  'wrong_pixel.c',
)
