unit_tests += {'deviations': files('deviations_test.c')}
