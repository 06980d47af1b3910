# WebAssembly, with the Emscripten that scripts/web installs.

include($ENV{EMSCRIPTEN_ROOT}/cmake/Modules/Platform/Emscripten.cmake)

# Objects that are compiled for threads also link into a module that has none, so one set serves both.
set(CMAKE_C_FLAGS_INIT "-msimd128 -matomics -mbulk-memory -sSUPPORT_LONGJMP=wasm")
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -msse2 -fwasm-exceptions -matomics -mbulk-memory")

set(inlay_platform wasm)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
# Emscripten's file is read again after this one, and takes PKG_CONFIG_LIBDIR for itself.
set(ENV{PKG_CONFIG_PATH} ${inlay_root}/lib/pkgconfig)
