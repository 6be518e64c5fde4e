# `meson test -C build --benchmark -v`. bench.py says how to run a part.
if host_machine.system() == 'windows'
  subdir_done()
endif

bench_programs = [
  goldpipe_program,
  executable('measure', 'measure.c', build_by_default: false),
  executable('api', 'api.c', dependencies: internals, build_by_default: false),
]
benchmark('bench', import('python').find_installation(),
  args: [files('bench.py'), '--build', meson.project_build_root()],
  env: {'PYTHONDONTWRITEBYTECODE': '1', 'MALLOC_PERTURB_': '0'},
  depends: bench_programs,
  timeout: 1800,
)
