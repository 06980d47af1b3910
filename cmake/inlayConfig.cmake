# find_package(inlay) always gives inlay::inlay, and inlay::atlas where its libraries are installed.
# Ask for COMPONENTS atlas to be told which are missing.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/inlayTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/inlayCommandTargets.cmake OPTIONAL)
include(${CMAKE_CURRENT_LIST_DIR}/InlayAddAtlas.cmake)

set(inlay_missing "")
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/inlayAtlasTargets.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/AtlasLibraries.cmake)
  if(NOT inlay_missing)
    include(${CMAKE_CURRENT_LIST_DIR}/inlayAtlasTargets.cmake)
  endif()
endif()

foreach(inlay_component IN LISTS inlay_FIND_COMPONENTS)
  if(TARGET inlay::${inlay_component})
    set(inlay_${inlay_component}_FOUND TRUE)
  elseif(inlay_FIND_REQUIRED_${inlay_component})
    set(inlay_FOUND FALSE)
    set(inlay_NOT_FOUND_MESSAGE "inlay::${inlay_component} is not available.")
    if(inlay_missing)
      list(JOIN inlay_missing " " inlay_missing)
      string(APPEND inlay_NOT_FOUND_MESSAGE " Install: ${inlay_missing}")
    endif()
  endif()
endforeach()
