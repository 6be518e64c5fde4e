# Drivers and adapters for other people's backends. See docs/guides/test-your-backend.md.

# The C++ adapters need their backends' headers, and are not compiled here.

# Against our own SDK header, so that the adapter is compiled and linted without libPorpoise.
static_library('porpoise_adapter', 'porpoise/adapter.c',
  include_directories: [ref_includes, '../../include/goldpipe/sdk', '../../ref/oracle/export/template'],
  build_by_default: not meson.is_subproject(),
)

if not meson.is_subproject()
  install_subdir('.',
    install_dir: suite_install_dir / 'backends',
    strip_directory: true,
    exclude_files: 'meson.build',
    exclude_directories: '__pycache__',
  )
endif
