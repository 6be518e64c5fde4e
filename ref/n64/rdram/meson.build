ref_sources += files(
  'rdram.c',
)
