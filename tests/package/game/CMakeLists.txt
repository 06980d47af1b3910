# A game with an engine of its own, which takes its atlas as a header.
cmake_minimum_required(VERSION 3.22)
project(game CXX)

find_package(inlay REQUIRED)
inlay_add_atlas(sprites INPUTS "my art" OUTPUT assets/atlas OPTIONS --format cpp --pivot 0.5,1 --effort fast)

add_executable(game game.cpp)
add_dependencies(game sprites)
target_include_directories(game PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets)
target_compile_options(game PRIVATE -std=c++17 -Wall -Wextra -Wconversion -Wpedantic -Werror)
