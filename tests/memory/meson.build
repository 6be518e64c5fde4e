# A sanitizer brings its own allocator, and the shim needs glibc's.
if get_option('b_sanitize') == 'none' and not meson.is_cross_build() and cc.has_function('__libc_freeres')
  failing_malloc = shared_module('failing_malloc', 'failing_malloc.c', build_by_default: false)
  test('allocations', python,
    args: files('test_allocations.py'),
    env: cli_test_environment + {
      'FAILING_MALLOC': failing_malloc.full_path(),
      'PYTHONPATH': meson.project_source_root() / 'tests/cli',
    },
    depends: [goldpipe_program, failing_malloc],
    suite: 'memory',
    timeout: 900,
  )
endif
