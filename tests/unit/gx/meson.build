subdir('vertex')
subdir('pixel')
subdir('texture')
subdir('debug')

unit_tests += {
  'gx_fifo': [files('fifo_test.c'), gx_vertex_fixture],
  'gx_undefined_draws': [files('undefined_test.c'), gx_vertex_fixture],
}
