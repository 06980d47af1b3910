# inlay::c, a shared library of inlay::inlay's own objects that exports only the C interface.

add_library(inlay_c SHARED $<TARGET_OBJECTS:inlay>)
add_library(inlay::c ALIAS inlay_c)
set_target_properties(inlay_c PROPERTIES
  EXPORT_NAME c LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION} SOVERSION 0)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT INLAY_INSTALL)
  set_target_properties(inlay_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
target_link_libraries(inlay_c PRIVATE Threads::Threads)
target_include_directories(inlay_c INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(WIN32)
  set(header ${PROJECT_SOURCE_DIR}/include/inlay/inlay.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} declarations)
  string(REGEX MATCHALL "inlay_[a-z_]+\\(" functions "${declarations}")
  list(JOIN functions "\n" functions)
  string(REPLACE "(" "" functions "${functions}")
  file(CONFIGURE OUTPUT inlay_c.def CONTENT "EXPORTS\n${functions}\n")
  target_sources(inlay_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/inlay_c.def)
elseif(APPLE)
  target_link_options(inlay_c PRIVATE "LINKER:-exported_symbol,_inlay_*")
else()
  file(CONFIGURE OUTPUT inlay_c.map CONTENT "{ global: inlay_*; local: *; };\n")
  target_link_options(inlay_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/inlay_c.map)
endif()
