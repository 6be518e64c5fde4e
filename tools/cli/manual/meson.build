cli_sources += files('completion.c', 'help.c', 'manual.c')
cli_commands += 'help'
