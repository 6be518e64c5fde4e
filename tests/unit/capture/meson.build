unit_tests += {
  'dff': [files('dff_test.c'), gx_vertex_fixture],
  'dff_recorder': [files('dff_recorder_test.c'), gx_vertex_fixture],
  'rdp_dump': files('rdp_dump_test.c'),
}
