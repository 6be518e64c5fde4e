subdir('dff')
subdir('rdp_dump')
subdir('rdram_image')
subdir('save_state')
