# Has a cross build look only among the libraries that scripts/platforms has built for it.

cmake_path(SET inlay_root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/libraries/${inlay_platform})
set(CMAKE_FIND_ROOT_PATH ${inlay_root})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(ENV{PKG_CONFIG_LIBDIR} ${inlay_root}/lib/pkgconfig)
