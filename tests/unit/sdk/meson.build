subdir('gx')
subdir('gbi')
