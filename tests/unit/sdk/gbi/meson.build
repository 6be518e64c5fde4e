# A program that includes this directory's ultra64.h adds ultra64_sources and ultra64_includes.
gbi_macros = custom_target('gbi_macros',
  command: executable('make_gbi_header', 'make_header.c', dependencies: ref, build_by_default: false),
  output: 'gbi_macros.h',
  capture: true,
)
ultra64_sources = [files('host.c'), gbi_macros]
ultra64_includes = include_directories('.')

recorded_calls = []
foreach name, gbi_define : {'f3dex': 'F3DEX_GBI', 'f3dex2': 'F3DEX_GBI_2', 'fast3d': 'FAST3D'}
  recorded_calls += custom_target('recorded_' + name,
    command: [import('python').find_installation(), '@INPUT@', gbi_define, 'recorded_' + name],
    input: files('make_recorded_calls.py', '../../../data/sdk/gbi-@0@.txt'.format(name)),
    output: 'recorded_@0@.c'.format(name),
    capture: true,
  )
endforeach

unit_tests += {
  'gbi_macros': files('macros_test.c'),
  'gbi_gu': files('gu_test.c'),
  'gbi_header': [files('header_test.c'), ultra64_sources],
  'gbi_recorded': [files('recorded_test.c'), recorded_calls, ultra64_sources],
}
