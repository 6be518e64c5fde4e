gx_vertex_fixture = files('fixture.c')
foreach name : ['batching', 'clip', 'lighting', 'loader', 'texgen']
  unit_tests += {'gx_' + name: [files(name + '_test.c'), gx_vertex_fixture]}
endforeach
