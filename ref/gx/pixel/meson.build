ref_sources += files(
  'bands.c',
  'copy.c',
  'decode.c',
  'decode_fog.c',
  'decode_lookup.c',
  'decode_sampler.c',
  'decode_tev.c',
  'deviations.c',
  'efb.c',
  'pixel_pipeline.c',
  'prune.c',
)

stage_sources += files(
  'blend.c',
  'copy_rows.c',
  'depth.c',
  'fog.c',
  'indirect.c',
  'interpolate.c',
  'plane_equations.c',
  'raster.c',
  'sample.c',
  'setup.c',
  'shade.c',
  'tev.c',
  'variation.c',
)
