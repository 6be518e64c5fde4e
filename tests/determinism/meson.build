# builds.py builds this for each configuration, and compares what it prints.
has_libspng = cc.has_function('spng_ctx_new', dependencies: dependency('spng'))
executable('hash', 'hash.c', has_libspng ? [] : 'no_png.c',
  dependencies: internals,
  build_by_default: false,
)

test('threads',
  executable('test_threads', 'threads_test.c',
    dependencies: [internals, cmocka],
    build_by_default: false,
  ),
  kwargs: unit_test_settings,
)
