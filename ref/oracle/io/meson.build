oracle_sources += files(
  'escape.c',
  'file.c',
  'image_reader.c',
  'image_writer.c',
  'json.c',
  'path.c',
  'platform.c',
  'png.c',
  'text.c',
)
