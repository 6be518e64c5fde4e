subdir('cli')
subdir('package')
subdir('backends')
