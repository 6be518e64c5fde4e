oracle_sources += files(
  'c_data.c',
  'c_program.c',
  'c_scene.c',
  'c_text.c',
  'directory.c',
  'capture.c',
  'export.c',
  'output_kinds.c',
  'streams.c',
)

# The files that a C export copies, each as an array of lines.
export_templates = ''
foreach name : ['harness.h', 'harness.c', 'gx_support.h', 'n64_support.h']
  text = import('fs').read('template' / name).strip()
  lines = text.replace('\\', '\\\\').replace('"', '\\"').split('\n')
  export_templates += 'static const char *const @0@[] = {\n"'.format(name.underscorify())
  export_templates += '",\n"'.join(lines) + '",\nNULL};\n'
endforeach
configure_file(
  input: 'templates.h.in',
  output: 'templates.h',
  configuration: {'TEMPLATES': export_templates},
)
