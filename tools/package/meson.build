# libgoldpipe as users link it, and what `meson install` adds to the command.
parts = oracle_parts + ref_parts
installing = not meson.is_subproject()
needs = oracle_dependencies + threads

export_list = '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'
shared = shared_library('goldpipe',
  link_whole: parts,
  link_args: host_machine.system() == 'darwin' ? [] : export_list,
  link_depends: 'exports.map',
  dependencies: needs,
  version: meson.project_version(),
  soversion: 1, # raised whenever a public struct changes size
  install: installing,
)

# An archive would show every internal name to the user's linker. So the parts become one object,
# in which only goldpipe_ names stay global. Apple's linker does that by itself.
objects = []
foreach part : parts
  objects += part.extract_all_objects(recursive: false)
endforeach
whole = custom_target('whole',
  input: objects,
  output: 'whole.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@', '@INPUT@'],
)
if host_machine.system() != 'darwin'
  whole = custom_target('sealed',
    input: whole,
    output: 'goldpipe.o',
    command: [find_program('objcopy'), '--wildcard', '--keep-global-symbol=goldpipe_*', '@INPUT@',
              '@OUTPUT@'],
  )
endif
static = static_library('goldpipe', whole, link_language: 'c', install: installing)

goldpipe_dep = declare_dependency(
  link_with: get_option('default_library') == 'static' ? static : shared,
  include_directories: public_includes,
  dependencies: get_option('default_library') == 'static' ? needs : [],
  variables: {'suite': meson.project_source_root() / 'vectors'},
)
goldpipe_sdk_dep = declare_dependency(
  dependencies: goldpipe_dep,
  include_directories: include_directories('../../include/goldpipe/sdk'),
)
meson.override_dependency('goldpipe', goldpipe_dep)
meson.override_dependency('goldpipe-sdk', goldpipe_sdk_dep)

if installing
  install_subdir('../../include/goldpipe', install_dir: get_option('includedir'))
  install_subdir('../../vectors', install_dir: suite_install_dir)
  install_subdir('../../golden', install_dir: suite_install_dir)
  install_subdir('../../docs', install_dir: get_option('datadir') / 'doc/goldpipe',
    strip_directory: true)
  install_data('../../LICENSE', install_dir: get_option('datadir') / 'doc/goldpipe')

  pkgconfig = import('pkgconfig')
  pkgconfig.generate(
    name: 'goldpipe',
    description: 'Reference renderer and golden-image oracle for GX and F3DEX backends',
    libraries: ['-L${libdir}', '-lgoldpipe'],
    libraries_private: '-pthread',
    requires_private: ['zlib', 'spng'],
    variables: {'suite': '${prefix}' / suite_install_dir / 'vectors'},
  )
  pkgconfig.generate(
    name: 'goldpipe-sdk',
    description: 'The GX SDK headers that draw with goldpipe',
    subdirs: 'goldpipe/sdk',
    requires: 'goldpipe',
  )

  cmake_dir = get_option('libdir') / 'cmake/goldpipe'
  up_to_prefix = '.'
  foreach part : cmake_dir.split('/')
    up_to_prefix = up_to_prefix / '..'
  endforeach
  foreach name : ['goldpipe-config.cmake', 'goldpipe-config-version.cmake']
    configure_file(
      input: name + '.in',
      output: name,
      format: 'cmake@',
      configuration: {
        'VERSION': meson.project_version(),
        'UP_TO_PREFIX': up_to_prefix,
        'INCLUDEDIR': get_option('includedir'),
        'LIBDIR': get_option('libdir'),
        'BINDIR': get_option('bindir'),
        'SUITE': suite_install_dir / 'vectors',
      },
      install_dir: cmake_dir,
    )
  endforeach
endif
