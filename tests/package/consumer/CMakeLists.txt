# A user's project, built against the installed package.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

find_package(inlay 0.1 REQUIRED)

add_executable(pack_sizes ${EXAMPLES}/pack_sizes.cpp)
target_link_libraries(pack_sizes PRIVATE inlay::inlay)
if(TARGET inlay::atlas)
  add_executable(atlas_in_memory ${EXAMPLES}/atlas_in_memory.cpp)
  target_link_libraries(atlas_in_memory PRIVATE inlay::atlas)
endif()
