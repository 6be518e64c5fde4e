ref_sources += files(
  'bp.c',
  'cp.c',
)
