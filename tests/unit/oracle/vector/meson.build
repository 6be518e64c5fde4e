foreach name : ['c_text', 'errors', 'expect', 'language', 'locale', 'texels', 'textures']
  unit_tests += {'vector_' + name: files(name + '_test.c')}
endforeach
