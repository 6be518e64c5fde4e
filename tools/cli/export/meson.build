cli_sources += files('export.c')
cli_commands += 'export'
