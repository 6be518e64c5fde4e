foreach name : ['arithmetic', 'box', 'lists', 'reference']
  unit_tests += {'f3dex_' + name: files(name + '_test.c')}
endforeach
