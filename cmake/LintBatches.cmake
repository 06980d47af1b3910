# For scripts/lint. clang-tidy spends most of its time in the standard headers, so each batch here
# has the sources of several targets as one file. The batches are never built.

function(inlay_targets_below folder result)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(below IN LISTS folders)
    inlay_targets_below(${below} more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# Takes over the targets whose names match.
function(inlay_add_lint_batch name pattern)
  inlay_targets_below(${PROJECT_SOURCE_DIR} targets)
  list(FILTER targets INCLUDE REGEX "${pattern}")
  list(FILTER targets EXCLUDE REGEX "^lint_")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL)
  inlay_configure(${name})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_UNIQUE_ID lint_unit UNITY_BUILD_CODE_BEFORE_INCLUDE "${ARGN}")
  foreach(target IN LISTS targets)
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    list(TRANSFORM sources PREPEND ${folder}/)
    target_sources(${name} PRIVATE ${sources})
    set(folders "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    target_include_directories(${name} PRIVATE "${folders}")
    target_include_directories(${name} SYSTEM PRIVATE "$<FILTER:${folders},EXCLUDE,^${PROJECT_SOURCE_DIR}>")
    target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
    target_compile_options(${name} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_OPTIONS>)
  endforeach()
endfunction()

# Each program's `main` gets a name of its own.
set(rename_main "#define main lint_unit // NOLINT")
inlay_add_lint_batch(lint_tests "_tests$")
inlay_add_lint_batch(lint_benchmarks "_bench$" "${rename_main}")
inlay_add_lint_batch(lint_examples "^(pack_sizes|glyph_cache|near_things|atlas_in_memory|draw_sprites|inlay_art|inlay_scenes)$" "${rename_main}")
inlay_add_lint_batch(lint_lab "^inlay_lab")

target_compile_options(lint_examples PRIVATE -Wno-return-type)
set_target_properties(inlay inlay_atlas PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
