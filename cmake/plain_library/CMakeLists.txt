# Builds a C library from some of its files, for scripts/cross_libraries.sh.

cmake_minimum_required(VERSION 3.22)
project(${NAME} LANGUAGES C)

list(TRANSFORM GLOBS PREPEND ${SOURCE}/)
file(GLOB files ${GLOBS})
add_library(${NAME} STATIC ${files})
target_include_directories(${NAME} PRIVATE ${SOURCE})
target_compile_definitions(${NAME} PRIVATE ${DEFINITION})

file(CONFIGURE OUTPUT lib${NAME}.pc CONTENT "Name: ${NAME}
Description:
Version:
Cflags: -I${CMAKE_INSTALL_PREFIX}/include
Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${NAME}
")
list(FILTER files INCLUDE REGEX "\\.h$")
install(TARGETS ${NAME} DESTINATION lib)
install(FILES ${files} DESTINATION include)
install(FILES ${PROJECT_BINARY_DIR}/lib${NAME}.pc DESTINATION lib/pkgconfig)
