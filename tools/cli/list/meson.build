cli_sources += files('list.c', 'rules_page.c')
cli_commands += 'list'
