unit_tests += {'gx_trace': [files('trace_test.c'), gx_pixel_fixture]}
