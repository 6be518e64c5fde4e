# Each directory adds its programs to unit_tests, as name: sources.
cmocka = dependency('cmocka')
unit_tests = {}
unit_includes = include_directories('.')

subdir('base')
subdir('gx')
subdir('n64')
subdir('sdk')
subdir('capture')
subdir('oracle')

unit_test_settings = {
  'suite': 'unit',
  'workdir': meson.project_source_root(),
  # Meson's default makes glibc fill all of a console's memory, which a scene hardly touches.
  'env': {'MALLOC_PERTURB_': '0'},
  'timeout': 600,
}

foreach name, sources : unit_tests
  test(name,
    executable('test_' + name, sources,
      include_directories: unit_includes,
      dependencies: [internals, cmocka, cc.find_library('m', required: false)],
      build_by_default: false,
    ),
    kwargs: unit_test_settings,
  )
endforeach
