# With -Dfuzz=true the targets run under libFuzzer. Otherwise they replay seeds and findings.
cli_parts = static_library('cli_parts',
  objects: goldpipe_program.extract_all_objects(recursive: false),
  build_by_default: false,
)
fuzz_program = executable(get_option('fuzz') ? 'fuzzer' : 'replay',
  files('files.c', 'fuzz.c', 'rsp.c', 'scenes.c', get_option('fuzz') ? 'libfuzzer.c' : 'replay.c'),
  link_with: cli_parts,
  include_directories: include_directories('../../tools/cli'),
  dependencies: cli_dependencies,
  link_args: get_option('fuzz') ? ['-fsanitize=fuzzer'] : [],
  build_by_default: get_option('fuzz'),
)
if not get_option('fuzz')
  test('fuzz_replay', python,
    args: files('test_replay.py'),
    env: cli_test_environment + {
      'REPLAY': fuzz_program.full_path(),
      'PYTHONPATH': meson.project_source_root() / 'tests/cli',
    },
    depends: [goldpipe_program, fuzz_program],
    suite: 'fuzz',
    timeout: 600,
  )
endif
