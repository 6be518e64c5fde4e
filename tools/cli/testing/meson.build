cli_sources += files(
  'backend_image.c',
  'bless.c',
  'check.c',
  'failure_artifacts.c',
  'failure_traces.c',
  'jobs.c',
  'run.c',
  'test_run.c',
)
cli_commands += ['run', 'bless', 'check']
