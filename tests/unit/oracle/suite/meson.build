unit_tests += {'golden_api': files('golden_api_test.c')}
