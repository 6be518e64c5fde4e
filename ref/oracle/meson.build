# The part of libgoldpipe that may do I/O. Each directory adds to oracle_sources.
oracle_sources = []
oracle_dependencies = [
  dependency('zlib'),
  dependency('spng'),
  # Debian's libstb.so has its own deflate built in, so we compile the header.
  dependency('stb', include_type: 'system').partial_dependency(compile_args: true, includes: true),
]

subdir('io')
subdir('vector')
subdir('scene')
subdir('check')
subdir('diagnose')
subdir('explain')
subdir('export')
subdir('convert')
subdir('reduce')
subdir('suite')
subdir('generate')
subdir('results')

oracle_parts = [static_library('oracle', oracle_sources,
  include_directories: ref_includes,
  dependencies: oracle_dependencies,
  gnu_symbol_visibility: 'hidden',
)]

# For the command and the tests, which may use private headers.
internals = declare_dependency(
  link_with: oracle_parts,
  include_directories: ref_includes,
  dependencies: [ref] + oracle_dependencies,
)
