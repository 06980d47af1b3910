# A user's engine, which fetches Inlay and has neither exceptions nor RTTI.
cmake_minimum_required(VERSION 3.22)
project(fetching CXX)
add_compile_options(-fno-exceptions -fno-rtti)

include(FetchContent)
FetchContent_Declare(inlay GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(inlay)

add_executable(pack_sizes ${inlay_SOURCE_DIR}/examples/pack_sizes.cpp)
target_link_libraries(pack_sizes PRIVATE inlay::inlay)
