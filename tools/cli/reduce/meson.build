cli_sources += files('convert.c', 'generate.c', 'reduce.c')
cli_commands += ['convert', 'reduce', 'generate']
