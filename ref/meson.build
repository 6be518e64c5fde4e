# Each directory adds to ref_sources, which are compiled once, and to stage_sources, which are
# compiled once per instruction set.
ref_includes = [public_includes, include_directories('.')]
ref_sources = []
stage_sources = []
threads = dependency('threads')

instruction_sets = {'baseline': []}
if x86_stages
  # On Windows gcc spills wide registers as if the stack were aligned for them, and it is not.
  spills = host_machine.system() == 'windows' and cc.get_id() == 'gcc' ? [
    '-Wa,-muse-unaligned-vector-move',
  ] : []
  instruction_sets += {
    'avx2': ['-march=x86-64-v3'] + spills,
    'avx512': ['-march=x86-64-v4', '-mprefer-vector-width=512'] + spills,
  }
endif

subdir('base')
subdir('gx')
subdir('n64')
subdir('sdk')
subdir('capture')

ref_parts = [static_library('ref', ref_sources,
  include_directories: ref_includes,
  dependencies: threads,
  gnu_symbol_visibility: 'hidden',
)]
foreach isa, flags : stage_sources.length() > 0 ? instruction_sets : {}
  ref_parts += static_library('stages_' + isa, stage_sources,
    include_directories: ref_includes,
    c_args: ['-DSTAGE_ISA=' + isa] + flags + stage_arguments,
    override_options: ['optimization=' + get_option('stage_optimization')],
    gnu_symbol_visibility: 'hidden',
  )
endforeach

ref = declare_dependency(
  link_with: ref_parts,
  include_directories: ref_includes,
  dependencies: threads,
)

subdir('oracle')
