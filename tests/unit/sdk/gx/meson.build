foreach name : ['getters', 'header', 'helpers', 'libogc', 'shapes', 'words']
  unit_tests += {'sdk_' + name: files(name + '_test.c')}
endforeach

# These vectors have `expect` lines and no goldens, and --dry-run evaluates them without writing.
recorded_vectors = []
foreach name : [
  'copy', 'fog', 'indirect', 'init', 'light', 'light-math', 'matrix', 'pixel', 'scale', 'tev',
  'texgen', 'texture', 'tmem', 'transform', 'vertex',
]
  recorded_vectors += files('../../../data/sdk/sdk-@0@.vec'.format(name))
endforeach
test('sdk_recorded', goldpipe_program,
  args: ['bless', '--dry-run', recorded_vectors],
  workdir: meson.project_source_root(),
  env: {'MALLOC_PERTURB_': '0'},
  suite: 'cli',
  timeout: 600,
)
