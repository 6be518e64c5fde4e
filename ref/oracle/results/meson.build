oracle_sources += files(
  'baseline.c',
  'baseline_update.c',
  'check_image.c',
  'fault_list.c',
  'findings.c',
  'merge.c',
  'result.c',
  'status_file.c',
)
