# Finds every package that this configuration needs, and names all the missing ones at once.

if(EMSCRIPTEN)
  # Each module says at its link whether it has threads.
  add_library(Threads::Threads INTERFACE IMPORTED)
else()
  find_package(Threads REQUIRED)
endif()

include(CheckCXXSourceCompiles)

# Sets INLAY_HAS_FLOAT_FROM_CHARS. libc++ 19 has std::from_chars only for integers.
function(inlay_check_float_from_chars)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  check_cxx_source_compiles([[
    #include <charconv>
    int main(int, char** words) { double number; std::from_chars(*words, *words, number); }
  ]] INLAY_HAS_FLOAT_FROM_CHARS)
endfunction()

set(inlay_missing "")
if(INLAY_BUILD_TOOLS)
  include(${CMAKE_CURRENT_LIST_DIR}/AtlasLibraries.cmake)
  if(INLAY_ASTC)
    include(${CMAKE_CURRENT_LIST_DIR}/Astc.cmake)
  endif()
  inlay_find_package(CLI11 libcli11-dev)
  inlay_find_package(nlohmann_json nlohmann-json3-dev)
  inlay_find_package(tomlplusplus libtomlplusplus-dev)
  find_path(INLAY_MUSTACHE_DIR kainjow/mustache.hpp)
  if(NOT INLAY_MUSTACHE_DIR)
    list(APPEND inlay_missing libkainjow-mustache-dev)
  endif()
  if(INLAY_BUILD_BENCHMARKS)
    find_path(INLAY_STB_DIR stb_rect_pack.h PATH_SUFFIXES stb)
    if(NOT INLAY_STB_DIR)
      list(APPEND inlay_missing libstb-dev)
    endif()
  endif()
  inlay_check_float_from_chars()
  if(NOT INLAY_HAS_FLOAT_FROM_CHARS)
    find_path(INLAY_FAST_FLOAT_DIR fast_float/fast_float.h)
    if(NOT INLAY_FAST_FLOAT_DIR)
      list(APPEND inlay_missing libfast-float-dev)
    endif()
  endif()
elseif(INLAY_BUILD_BENCHMARKS)
  message(FATAL_ERROR "The benchmarks need -DINLAY_BUILD_TOOLS=ON.")
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  find_package(GTest QUIET)
  if(NOT GTest_FOUND)
    list(APPEND inlay_missing libgtest-dev)
  endif()
endif()

if(inlay_missing)
  list(JOIN inlay_missing " " inlay_missing)
  message(FATAL_ERROR
    "These packages are missing, by their Debian and Ubuntu names:\n  ${inlay_missing}\n"
    "-DBUILD_TESTING=OFF does without GoogleTest, and -DINLAY_BUILD_TOOLS=OFF without the rest.")
endif()
