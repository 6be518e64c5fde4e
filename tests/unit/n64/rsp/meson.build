foreach name : ['divide', 'scalar', 'transfer', 'vector']
  unit_tests += {'rsp_' + name: files(name + '_test.c')}
endforeach
