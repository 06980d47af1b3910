# Installs Inlay under SCRATCH, then builds and runs the examples as an outside project.
# It installs the build in BUILD or, without one, a new build of the library alone that has neither
# exceptions nor RTTI.

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${SCRATCH})
set(options -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_BUILD_TYPE=None)
if(BUILD)
  set(programs consumer/pack_sizes consumer/atlas_in_memory "prefix/bin/inlay --version")
else()
  set(programs consumer/pack_sizes)
  set(BUILD ${SCRATCH}/library)
  list(APPEND options "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti")
  run(${CMAKE_COMMAND} -S ${SOURCE} -B ${BUILD} ${options} -DINLAY_BUILD_TOOLS=OFF)
  run(${CMAKE_COMMAND} --build ${BUILD})
endif()

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${SCRATCH}/prefix)
run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/consumer -B ${SCRATCH}/consumer ${options}
    -DCMAKE_PREFIX_PATH=${SCRATCH}/prefix -DEXAMPLES=${SOURCE}/examples)
run(${CMAKE_COMMAND} --build ${SCRATCH}/consumer)
foreach(program IN LISTS programs)
  separate_arguments(program)
  run(${SCRATCH}/${program})
endforeach()
