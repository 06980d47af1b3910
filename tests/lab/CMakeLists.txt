inlay_add_tests(lab_tests lab
  arguments_test.cpp
  asteroids_test.cpp
  dots_test.cpp
  packing_test.cpp
  pages_test.cpp
  playback_test.cpp
  window_test.cpp
)
target_link_libraries(lab_tests PRIVATE inlay_lab_model)
target_compile_definitions(lab_tests PRIVATE INLAY_LAB="$<TARGET_FILE:inlay_lab>"
  INLAY_VERSION="${PROJECT_VERSION}")
add_dependencies(lab_tests inlay_lab)
