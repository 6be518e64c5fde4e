unit_tests += {'rdp_trace': files('trace_test.c')}
