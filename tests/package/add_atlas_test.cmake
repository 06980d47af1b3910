# Builds a game whose atlas comes from inlay_add_atlas(), with both of Make and Ninja, against the
# Inlay in PREFIX. The sprites are drawn by the program DRAW.

include(${CMAKE_CURRENT_LIST_DIR}/run.cmake)

function(expect_build build packs)
  run(${CMAKE_COMMAND} --build ${build} --target sprites)
  if((packs AND NOT out MATCHES "${packs}") OR (NOT packs AND out MATCHES "Packing"))
    message(FATAL_ERROR "Expected \"${packs}\" from ${build}, but it said:\n${out}")
  endif()
  execute_process(COMMAND ${CMAKE_COMMAND} -E sleep 0.02)
endfunction()

set(ENV{XDG_CACHE_HOME} ${SCRATCH}/cache)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/game DESTINATION ${SCRATCH})
set(art "${SCRATCH}/game/my art")
run(${DRAW} ${art})


foreach(generator "Ninja" "Unix Makefiles")
  string(MAKE_C_IDENTIFIER ${generator} build)
  set(build ${SCRATCH}/${build})
  run(${CMAKE_COMMAND} -S ${SCRATCH}/game -B ${build} -G ${generator} -DCMAKE_PREFIX_PATH=${PREFIX}
      -DCMAKE_CXX_COMPILER=${COMPILER})
  expect_build(${build} "Packed 43 sprites")
  expect_build(${build} "")
  file(COPY_FILE "${art}/saucer.png" "${art}/ui/café.png")
  expect_build(${build} "Packed 44 sprites")
  if(generator STREQUAL Ninja)
    run(${CMAKE_COMMAND} --build ${build})
  endif()
  file(COPY_FILE "${art}/shield.png" "${art}/ui/café.png")
  expect_build(${build} "Packed 44 sprites")
  file(REMOVE "${art}/ui/café.png")
  expect_build(${build} "Packed 43 sprites")
endforeach()
