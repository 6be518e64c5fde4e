cli_sources += files('render.c')
cli_commands += 'render'
