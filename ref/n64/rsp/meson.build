ref_sources += files(
  'control.c',
  'divide.c',
  'rsp.c',
  'scalar.c',
  'task.c',
)

stage_sources += files(
  'alu.c',
  'multiply.c',
  'single_lane.c',
  'transfer.c',
)
