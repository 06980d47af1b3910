# inlay_add_atlas(<target> INPUTS <folder or file>... OUTPUT <DIR/NAME> [OPTIONS <flag>...])
# inlay_add_atlas(<target> PROJECT <inlay.toml>)
#
# Adds a target, built by default, that packs an atlas whenever a sprite is changed, added or
# removed. INPUTS and PROJECT are relative to the current source folder, and OUTPUT to the current
# build folder. Set INLAY_EXECUTABLE to use another program, as when cross-compiling.
function(inlay_add_atlas target)
  cmake_parse_arguments(PARSE_ARGV 1 atlas "" "OUTPUT;PROJECT" "INPUTS;OPTIONS")
  if(atlas_UNPARSED_ARGUMENTS OR NOT (atlas_PROJECT OR (atlas_INPUTS AND atlas_OUTPUT)))
    message(FATAL_ERROR "inlay_add_atlas(${target}) needs INPUTS and OUTPUT, or PROJECT.")
  endif()
  if(INLAY_EXECUTABLE)
    set(program ${INLAY_EXECUTABLE})
  elseif(TARGET inlay::cli)
    set(program inlay::cli)
  else()
    message(FATAL_ERROR "inlay_add_atlas(${target}) needs the inlay command. "
                        "Build Inlay with INLAY_BUILD_TOOLS=ON, or set INLAY_EXECUTABLE.")
  endif()

  set(sources "")
  foreach(source IN LISTS atlas_PROJECT atlas_INPUTS)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" NORMALIZE)
    list(APPEND sources "${source}")
  endforeach()
  if(atlas_PROJECT)
    set(arguments build ${sources})
  else()
    cmake_path(ABSOLUTE_PATH atlas_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    set(arguments pack ${sources} --output "${atlas_OUTPUT}")
  endif()

  # Which files an atlas has is known only once it is built, and Inlay leaves alone those that do
  # not change. So the rule is for a stamp.
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.stamp")
  add_custom_command(
    OUTPUT "${stamp}"
    COMMAND ${program} ${arguments} ${atlas_OPTIONS} --depfile "${stamp}.d" --stamp "${stamp}"
    DEPENDS ${program}
    DEPFILE "${stamp}.d"
    COMMENT "Packing ${target}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${stamp}")
endfunction()
