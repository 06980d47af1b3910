# Makes the .deb and the tarball of the build in BUILD, and uses each from another folder: to pack
# an atlas, and through pkg-config to build the examples.

include(${CMAKE_CURRENT_LIST_DIR}/run.cmake)

function(build_and_run source package)
  run(pkg-config --cflags --libs ${package})
  separate_arguments(flags UNIX_COMMAND "${out}")
  run(${ARGN} ${source} -o program ${flags})
  run(${SCRATCH}/program)
endfunction()

run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -B ${SCRATCH})
run(${DRAW} art)

file(GLOB tarball ${SCRATCH}/*.tar.gz)
file(ARCHIVE_EXTRACT INPUT ${tarball} DESTINATION ${SCRATCH}/tarball)
file(GLOB prefixes ${SCRATCH}/tarball/*)
file(GLOB deb ${SCRATCH}/*.deb)
if(deb)
  run(dpkg-deb --field ${deb} Depends)
  if(NOT out MATCHES "libpng")
    message(FATAL_ERROR "The .deb does not depend on libpng: ${out}")
  endif()
  run(dpkg-deb --extract ${deb} deb)
  list(APPEND prefixes ${SCRATCH}/deb/usr)
endif()

foreach(prefix IN LISTS prefixes)
  run(${prefix}/bin/inlay pack art -o out/atlas --no-cache)
  run(${prefix}/bin/inlay verify out/atlas.json --against art)
  file(READ ${prefix}/share/man/man1/inlay.1 manual)
  if(NOT manual MATCHES "mip..levels")
    message(FATAL_ERROR "The man page in ${prefix} lacks the flags.")
  endif()
endforeach()

list(GET prefixes -1 prefix)
file(GLOB_RECURSE description ${prefix}/inlay.pc)
cmake_path(GET description PARENT_PATH folder)
set(ENV{PKG_CONFIG_PATH} ${folder})
set(ENV{LD_LIBRARY_PATH} ${folder}/..)
build_and_run(${SOURCE}/examples/atlas_in_memory.cpp inlay-atlas ${COMPILER} -std=c++20)
build_and_run(${SOURCE}/tests/capi/capi_test.c inlay-c ${C_COMPILER})
