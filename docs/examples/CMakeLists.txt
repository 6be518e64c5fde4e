# The examples, against an installed goldpipe.
cmake_minimum_required(VERSION 3.16)
project(goldpipe_examples C CXX)

find_package(goldpipe 0.1 REQUIRED)

add_executable(check_picture check_picture.c)
target_link_libraries(check_picture goldpipe::goldpipe)

add_executable(feed_rdp feed_rdp.c)
target_link_libraries(feed_rdp goldpipe::static)

add_executable(trace_vertex trace_vertex.cpp)
target_link_libraries(trace_vertex goldpipe::goldpipe)

add_executable(draw_with_sdk draw_with_sdk.c)
target_link_libraries(draw_with_sdk goldpipe::sdk goldpipe::goldpipe)

add_executable(record_frame record_frame.c)
target_link_libraries(record_frame goldpipe::sdk goldpipe::goldpipe)
