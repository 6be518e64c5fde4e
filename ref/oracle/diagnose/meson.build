oracle_sources += files(
  'diagnose.c',
)
