subdir('io')
subdir('vector')
subdir('diagnose')
subdir('export')
