subdir('rdram')
subdir('rdp')
subdir('rsp')
subdir('f3dex')
subdir('debug')

ref_sources += files(
  'context.c',
  'encoding.c',
  'interpreter.c',
  'video.c',
)
