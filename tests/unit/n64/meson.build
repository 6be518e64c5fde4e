subdir('rdp')
subdir('rsp')
subdir('f3dex')
subdir('debug')
