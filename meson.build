project('goldpipe', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'optimization=2', 'debug=false'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  '-DGOLDPIPE_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wcast-qual',
    '-Wwrite-strings', '-Wformat=2', '-Wundef', '-Wvla', '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

x86_stages = host_machine.cpu_family() == 'x86_64' and get_option('simd')
if x86_stages
  add_project_arguments('-DGOLDPIPE_X86_STAGES', language: 'c')
endif

# Tracing each comparison of a pixel loop would slow the fuzzer and teach it nothing.
stage_arguments = []
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-DGOLDPIPE_FUZZING', language: 'c')
  stage_arguments += '-fno-sanitize-coverage=trace-cmp'
endif

public_includes = include_directories('include')

subdir('ref')
subdir('tools')
if get_option('tests') and not meson.is_subproject()
  subdir('tests')
endif
