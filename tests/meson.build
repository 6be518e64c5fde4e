subdir('unit')
subdir('cli')
subdir('package')
subdir('determinism')
