include(${CMAKE_CURRENT_LIST_DIR}/InlayAddAtlas.cmake)

# The settings that every target of this project shares. None of them reaches a user's code.
function(inlay_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds differently, and results must not depend on the processor.
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      -Wold-style-cast -Wnon-virtual-dtor $<$<BOOL:${INLAY_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX=1)
  endif()
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)
  # g++ 12 sees overlapping copies in `"text" + string`.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  # On Windows g++ trusts an inline function to spare the registers that its own copy spares, though
  # the linker may keep another, as from a game's debug build.
  if(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -fno-ipa-ra)
  endif()
  # clang 19 blames the caller for what libstdc++ 12 does inside std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# A static library that users link as inlay::${name}.
function(inlay_add_library target name)
  add_library(${target} STATIC ${ARGN})
  add_library(inlay::${name} ALIAS ${target})
  inlay_configure(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  # In WebAssembly it would only cost time.
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Emscripten>>:-fno-semantic-interposition>
      -fno-math-errno -fno-trapping-math)
  endif()
endfunction()
