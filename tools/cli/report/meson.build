cli_sources += files(
  'baseline_file.c', 'html.c',
  'json.c',
  'junit.c',
  'merge.c',
  'report.c',
  'text.c',
)
cli_commands += 'merge'
cli_dependencies += dependency('jansson')

cli_sources += custom_target('report_page',
  command: [import('python').find_installation(), files('embed.py'), '@INPUT@'],
  input: files(
    'page/case.js',
    'page/common.js',
    'page/report.css',
    'page/report.html',
    'page/report.js',
    'page/trace.js',
    'page/viewer.js',
  ),
  output: 'report_page.h',
  capture: true,
)
