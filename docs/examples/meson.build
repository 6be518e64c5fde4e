# The examples, against an installed goldpipe or one in subprojects/goldpipe.
project('goldpipe-examples', 'c', 'cpp')

goldpipe = dependency('goldpipe', fallback: 'goldpipe')

executable('check_picture', 'check_picture.c', dependencies: goldpipe)
executable('feed_rdp', 'feed_rdp.c', dependencies: goldpipe)
executable('trace_vertex', 'trace_vertex.cpp', dependencies: goldpipe)
executable('draw_with_sdk', 'draw_with_sdk.c', dependencies: dependency('goldpipe-sdk'))
executable('record_frame', 'record_frame.c', dependencies: dependency('goldpipe-sdk'))
