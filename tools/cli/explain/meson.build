cli_sources += files('disasm.c', 'explain.c')
cli_commands += ['explain', 'disasm']
