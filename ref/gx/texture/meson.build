ref_sources += files(
  'cache.c',
  'format.c',
  'memory.c',
  'residency.c',
  'tmem.c',
)
