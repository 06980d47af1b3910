# The npm package's modules. Each is NAME.js and NAME.wasm in the build's bin folder.

# From -O2 on, Binaryen takes a minute for a large module, and saves a twentieth of its download.
function(inlay_add_module target name)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  target_link_options(${target} PRIVATE -O1 -sASSERTIONS=0 -sMODULARIZE -sFILESYSTEM=0 -sAUTO_JS_LIBRARIES=0
    -sAUTO_NATIVE_LIBRARIES=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sDYNAMIC_EXECUTION=0
    -Wno-version-check ${ARGN})
endfunction()

function(inlay_add_js_library target file)
  target_link_options(${target} PRIVATE "SHELL:--js-library ${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${file})
endfunction()

# The command, on threads that share their memory. It is CommonJS, which each thread loads sooner.
inlay_add_module(inlay_cli command -pthread -sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sENVIRONMENT=node
  -sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB -sMEMORY_GROWTH_GEOMETRIC_STEP=1 -Wno-pthreads-mem-growth
  -sPTHREAD_POOL_SIZE=2 -sPTHREAD_POOL_DELAY_LOAD -sPTHREAD_POOL_SIZE_STRICT=0
  "SHELL:--extern-pre-js ${CMAKE_CURRENT_SOURCE_DIR}/command_imports.js")
set_target_properties(inlay_cli PROPERTIES SUFFIX .cjs)
inlay_add_js_library(inlay_cli host_library.js)
inlay_add_js_library(inlay_cli command_library.js)

# The API, on one thread, as browsers share memory only under special headers.
add_executable(inlay_pipeline pipeline.cpp)
inlay_configure(inlay_pipeline)
target_compile_options(inlay_pipeline PRIVATE -O1)
target_link_libraries(inlay_pipeline PRIVATE inlay::atlas fmt::fmt nlohmann_json::nlohmann_json)
inlay_add_module(inlay_pipeline pipeline -sEXPORT_ES6 --no-entry -sENVIRONMENT=web -sSTACK_SIZE=4MB -sINITIAL_MEMORY=32MB
  -sEXPORTED_RUNTIME_METHODS=wasmMemory)
inlay_add_js_library(inlay_pipeline host_library.js)

# The run-time library. To stay small it compiles its part of the core again, for size, and takes
# only one SIMD path from the library.
get_target_property(core_sources inlay SOURCES)
list(FILTER core_sources INCLUDE REGEX "^(alloc|pack|spatial)/")
list(FILTER core_sources EXCLUDE REGEX "/simd/")
list(TRANSFORM core_sources PREPEND ${PROJECT_SOURCE_DIR}/src/)
add_library(inlay_runtime_objects OBJECT ${core_sources} runtime.cpp runtime_cache.cpp runtime_spatial.cpp)
inlay_configure(inlay_runtime_objects)
set_target_properties(inlay_runtime_objects PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(inlay_runtime_objects PRIVATE -Os -fno-math-errno -fno-trapping-math
  "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/small_sort.hpp")
target_link_libraries(inlay_runtime_objects PUBLIC inlay::inlay)

# Within 2 GB an address is a positive int, which leaves -1 for failure.
function(inlay_add_runtime name)
  add_executable(inlay_${name} runtime_simd_path.cpp)
  inlay_configure(inlay_${name})
  target_link_libraries(inlay_${name} PRIVATE inlay_runtime_objects)
  inlay_add_module(inlay_${name} ${name} -sEXPORT_ES6 --no-entry -sENVIRONMENT=web -sSTACK_SIZE=1MB
    -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sEXPORTED_RUNTIME_METHODS=wasmMemory ${ARGN})
  inlay_add_js_library(inlay_${name} runtime_library.js)
endfunction()

inlay_add_runtime(runtime -O2)

# The same with the scalar path, which the tests compare it with. It is kept out of the package.
inlay_add_runtime(runtime_scalar)
target_compile_definitions(inlay_runtime_scalar PRIVATE INLAY_RUNTIME_SCALAR)
set_target_properties(inlay_runtime_scalar PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/testing)

# Draws the studio's example art. It is no part of the package.
add_subdirectory(${PROJECT_SOURCE_DIR}/scenes scenes EXCLUDE_FROM_ALL)
add_executable(draw_sprites ${PROJECT_SOURCE_DIR}/examples/draw_sprites.cpp)
inlay_configure(draw_sprites)
target_link_libraries(draw_sprites PRIVATE inlay_art)
set_target_properties(draw_sprites PROPERTIES SUFFIX .js RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
target_link_options(draw_sprites PRIVATE -O1 -sASSERTIONS=0 -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH
  -sSTACK_SIZE=4MB -sAUTO_NATIVE_LIBRARIES=0 -Wno-version-check)
inlay_add_js_library(draw_sprites drawing_library.js)
# The checkout's own package.json would make it an ES module.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/tools/package.json CONTENT "{}\n")
add_custom_command(TARGET draw_sprites POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${PROJECT_BINARY_DIR}/example_art
  COMMAND draw_sprites ${PROJECT_BINARY_DIR}/example_art)
