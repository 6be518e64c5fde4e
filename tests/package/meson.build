# A library built with sanitizers would need them in every example too.
if host_machine.system() == 'linux' and not meson.is_cross_build() and get_option('b_sanitize') == 'none'
  test('install', python,
    args: files('test_install.py'),
    env: {
      'GOLDPIPE_BUILD': meson.project_build_root(),
      'PYTHONDONTWRITEBYTECODE': '1',
      'MALLOC_PERTURB_': '0',
    },
    depends: [goldpipe_program, shared, static],
    suite: 'package',
    timeout: 900,
  )
endif
