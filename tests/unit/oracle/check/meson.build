unit_tests += {'weak_scenes': files('weak_scenes_test.c')}
