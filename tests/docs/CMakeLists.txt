# Each page of the manual is followed as it is written, against the installed Inlay.

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages ITEMS help)
  cmake_path(GET page STEM name)
  add_test(NAME Manual.${name} COMMAND ${INLAY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/follow_page.py
    ${name} ${CMAKE_CURRENT_BINARY_DIR}/${name} ${inlay_test_prefix})
  set_tests_properties(Manual.${name} PROPERTIES FIXTURES_REQUIRED installed TIMEOUT 300 ENVIRONMENT
    "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER};DRAW=$<TARGET_FILE:draw_sprites>")
endforeach()
