foreach name : ['texture', 'tlut']
  unit_tests += {'gx_' + name: [files(name + '_test.c'), gx_pixel_fixture]}
endforeach
