# The manifest makes arguments and file names UTF-8, as they are on other systems.
if host_machine.system() == 'windows'
  cli_sources += import('windows').compile_resources('goldpipe.rc',
    depend_files: 'goldpipe.manifest',
    include_directories: include_directories('.'),
  )
endif
