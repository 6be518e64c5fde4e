subdir('host')

ref_sources += files(
  'copy.c',
  'dispatch.c',
  'indirect.c',
  'init.c',
  'light.c',
  'matrix.c',
  'pixel.c',
  'quaternion.c',
  'shapes.c',
  'stream.c',
  'table.c',
  'tev.c',
  'texgen.c',
  'texture.c',
  'tmem.c',
  'transform.c',
  'vec.c',
  'vertex.c',
)
