ref_sources += files(
  'display_list_disassembly.c',
  'observer.c',
  'rdp_disassembly.c',
  'rejection_box_view.c',
  'trace_outcodes.c',
  'trace_pixel.c',
  'trace_texture.c',
  'trace_triangle.c',
  'trace_vertex.c',
  'views.c',
)
