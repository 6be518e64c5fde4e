cli_sources += files('cli.c', 'options.c', 'scene_options.c', 'selection.c', 'suite_directory.c', 'tolerance_options.c')
