oracle_sources += files(
  'open.c',
  'play.c',
  'profile.c',  'rdp_text.c',
  'recording.c',
  'render.c',
)
