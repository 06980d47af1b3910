# Linux on x86-64, with the static libraries that scripts/release builds in place of the system's.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER x86_64-linux-gnu-g++)

set(inlay_platform x64)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
