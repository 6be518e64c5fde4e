unit_tests += {
  'env': files('env_test.c'),
  'register': files('register_test.c'),
  'softfloat': files('softfloat_test.c'),
  'trig': files('trig_test.c'),
}
