ref_sources += files(
  'disassembly.c',
  'handedness.c',
  'trace_pixel.c',
  'trace_texture.c',
  'trace_triangle.c',
  'trace_vertex.c',
  'views.c',
)
