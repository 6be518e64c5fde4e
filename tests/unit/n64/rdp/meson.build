foreach name : ['pixels', 'reference', 'threads', 'undefined']
  unit_tests += {'rdp_' + name: files(name + '_test.c')}
endforeach
