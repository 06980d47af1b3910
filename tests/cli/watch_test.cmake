# A watcher is stopped from outside, so what it says must reach a pipe at once. Windows would hold it
# back. The program INLAY, and DRAW, which draws the sprites, may start with an emulator.

include(${CMAKE_CURRENT_LIST_DIR}/../package/run.cmake)

run(${DRAW} art)
# A slow machine gets longer.
foreach(seconds 1 4 16 64)
  execute_process(COMMAND ${INLAY} pack art -o out/a --effort fast --no-cache --watch
                  WORKING_DIRECTORY ${SCRATCH} TIMEOUT ${seconds} ERROR_VARIABLE said)
  if(said MATCHES "Packed 43 sprites.*Watching")
    return()
  endif()
endforeach()
message(FATAL_ERROR "The watcher said only:\n${said}")
