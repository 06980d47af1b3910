# 64-bit Windows, with Debian's mingw-w64. Programs need no DLL but the system's, and run under wine.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
# For the other libraries too; see cmake/Targets.cmake.
set(CMAKE_CXX_FLAGS_INIT -fno-ipa-ra)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

set(inlay_platform windows)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
