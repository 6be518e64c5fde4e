ref_sources += files(
  'assemble.c',
  'clip.c',
  'deviations.c',
  'job.c',
  'layout.c',
  'mesh.c',
  'sprites.c',
  'state.c',
  'verify.c',
)

stage_sources += files(
  'array_deviations.c',
  'lanemath.c',
  'lighting.c',
  'loader.c',
  'pipeline.c',
  'texgen.c',
  'transform.c',
)
