unit_tests += {'export': files('export_test.c')}
