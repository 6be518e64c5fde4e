ref_sources += files(
  'capture.c',
  'player.c',
  'search.c',
  'selection.c',
)
