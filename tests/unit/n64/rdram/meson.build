unit_tests += {'rdram': files('rdram_test.c')}
