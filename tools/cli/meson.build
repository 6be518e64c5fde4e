# The goldpipe command. Each directory adds to cli_sources, and names its commands in cli_commands.
cli_sources = files('main.c')
cli_commands = []
cli_dependencies = [internals]

subdir('core')
subdir('render')
subdir('testing')
subdir('report')
subdir('explain')
subdir('export')
subdir('reduce')
subdir('list')
subdir('manual')
subdir('windows')

command_list = ''
foreach name : cli_commands
  command_list += ' X(@0@)'.format(name)
endforeach

# The suite is looked for relative to the program first, so that an installed tree can be moved.
suite_install_dir = get_option('datadir') / 'goldpipe'
prefix_from_program = '.'
foreach part : get_option('bindir').split('/')
  prefix_from_program = prefix_from_program / '..'
endforeach

cli_config = configuration_data({'CLI_COMMANDS(X)': command_list})
cli_config.set_quoted('CLI_BUILD_DIRECTORY', meson.current_build_dir().replace('\\', '/'))
cli_config.set_quoted('CLI_SOURCE_SUITE', meson.project_source_root() / 'vectors')
cli_config.set_quoted('CLI_SUITE_FROM_PROGRAM', prefix_from_program / suite_install_dir / 'vectors')
cli_config.set_quoted('CLI_INSTALLED_SUITE', get_option('prefix') / suite_install_dir / 'vectors')
configure_file(output: 'cli_config.h', configuration: cli_config)

goldpipe_program = executable('goldpipe', cli_sources,
  dependencies: cli_dependencies,
  install: not meson.is_subproject(),
)
meson.override_find_program('goldpipe', goldpipe_program)

if meson.can_run_host_binaries() and not meson.is_subproject()
  foreach document : [
    ['man', 'goldpipe.1', get_option('mandir') / 'man1'],
    ['bash', 'goldpipe.bash', get_option('datadir') / 'bash-completion/completions'],
    ['zsh', '_goldpipe', get_option('datadir') / 'zsh/site-functions'],
  ]
    custom_target(document[0],
      command: [goldpipe_program, 'help', '--format', document[0]],
      output: document[1],
      capture: true,
      install: true,
      install_dir: document[2],
    )
  endforeach
endif
