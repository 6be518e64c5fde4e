# goldpipe as the backend of exported C. test_export.py compiles an export against these libraries.
export_backends = []
foreach name, sources : {'gx': files('gx_backend.c'), 'n64': [files('n64_backend.c'), ultra64_sources]}
  export_backends += static_library(name + '_backend', sources,
    include_directories: [ref_includes, ultra64_includes, '../../../ref/oracle/export/template'],
    link_whole: ref_parts,
  )
endforeach

# test_export.py compiles this adapter itself. The target gives the linter its flags.
export_backends += static_library('printing_backend', 'printing_backend.c', gbi_macros,
  include_directories: [ultra64_includes, '../../../ref/oracle/export/template'],
)

# The program of docs/guides/record-a-frame.md, which test_explain.py runs.
export_backends += executable('record_frame', '../../../docs/examples/record_frame.c',
  include_directories: '../../../include/goldpipe/sdk',
  dependencies: internals,
  c_args: '-Wno-pedantic', # ISO C before C23 does not convert Mtx to const Mtx
  build_by_default: false,
)

export_compiler = cc.cmd_array()
if get_option('b_sanitize') != 'none'
  export_compiler += '-fsanitize=' + get_option('b_sanitize')
endif
if get_option('b_coverage')
  export_compiler += '--coverage'
endif
configure_file(output: 'compiler.h', configuration: {'COMPILER': ' '.join(export_compiler)})
