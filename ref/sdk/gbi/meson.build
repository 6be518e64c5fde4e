ref_sources += files(
  'combiner.c',
  'encode.c',
  'flow.c',
  'framebuffer.c',
  'geometry.c',
  'gu.c',
  'lights.c',
  'matrices.c',
  'other_modes.c',
  'render_modes.c',
  'table.c',
  'textures.c',
)
