oracle_sources += files(
  'compare.c',
  'displacement.c',
  'match.c',
  'summary.c',
  'tolerance_bounds.c',
  'undefined.c',
  'widening_steps.c',
)
