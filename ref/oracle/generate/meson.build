oracle_sources += files('generate.c', 'grammar.c')

# Each grammar becomes an array of lines, since C limits the length of a string literal.
grammars = configuration_data()
foreach system : ['gx', 'n64']
  text = import('fs').read(system + '.grammar').replace('\r', '')
  text = text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '",\n    "')
  grammars.set(system, '"' + text + '"')
endforeach
configure_file(input: 'grammars.h.in', output: 'grammars.h', configuration: grammars)
