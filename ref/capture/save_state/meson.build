ref_sources += files(
  'reader.c',
)
