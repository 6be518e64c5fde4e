# Each test_NAME.py drives the built command, as a user would.
python = import('python').find_installation()
cli_test_environment = {
  'GOLDPIPE': goldpipe_program.full_path(),
  'PYTHONDONTWRITEBYTECODE': '1',
  # Meson's default makes glibc fill all of a console's memory, which a scene hardly touches.
  'MALLOC_PERTURB_': '0',
  'GOLDPIPE_PROFILE': '',
}

subdir('export')

foreach name : [
  'backends',
  'backend_images',
  'baseline',
  'browser',
  'check',
  'convert',
  'docs',
  'dolphin_images',
  'explain',
  'export',
  'faults',
  'generate',
  'large_files',
  'limits',
  'overwrite',
  'rare_states',
  'recognition',
  'reduce',
  'release_compatibility',
  'render',
  'reports',
  'run',
  'safety',
  'save_state',
  'seeded',
  'suite',
  'suite_selection',
  'tolerance',
  'usage',
  'vector',
  'vector_includes',
]
  test('cli_' + name, python,
    args: files('test_@0@.py'.format(name)),
    env: cli_test_environment,
    depends: [goldpipe_program, export_backends],
    suite: name == 'limits' ? ['cli', 'limits'] : 'cli',
    timeout: 900,
  )
endforeach
