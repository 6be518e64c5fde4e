ref_sources += files(
  'arena.c',
  'buffer.c',
  'cpu.c',
  'env.c',
  'image.c',
  'playback.c',
  'rules.c',
  'sparse.c',
  'thread_pool.c',
  'trace.c',
  'trig.c',
)
