subdir('gx')
subdir('gbi')

ref_sources += files('arithmetic.c')
