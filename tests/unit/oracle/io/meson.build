foreach name : ['file', 'image_file', 'text']
  unit_tests += {'' + name: files(name + '_test.c')}
endforeach
