gx_pixel_fixture = files('fixture.c')
foreach name : ['copy', 'engine', 'raster', 'tev', 'undefined']
  unit_tests += {'gx_' + name: [files(name + '_test.c'), gx_pixel_fixture]}
endforeach
