add_executable(inlay_cli
  arguments.cpp
  build_command.cpp
  building.cpp
  completions_command.cpp
  console.cpp
  flags.cpp
  init_command.cpp
  main.cpp
  man_page.cpp
  pack_command.cpp
  platform.cpp
  progress_bar.cpp
  rects_command.cpp
  texturepacker_command.cpp
  unpack_command.cpp
  verify_command.cpp
  watch.cpp
)
inlay_configure(inlay_cli)
if(WIN32)
  target_sources(inlay_cli PRIVATE interrupt_flags.cpp platform_windows.cpp)
  set_source_files_properties(platform_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
elseif(EMSCRIPTEN)
  target_sources(inlay_cli PRIVATE interrupt_flags.cpp platform_node.cpp studio_command.cpp)
else()
  target_sources(inlay_cli PRIVATE platform_posix.cpp)
endif()
set_target_properties(inlay_cli PROPERTIES OUTPUT_NAME inlay EXPORT_NAME cli)
add_executable(inlay::cli ALIAS inlay_cli)
# It uses only the public headers, so it is not given the folder of the private ones.
set_property(TARGET inlay_cli PROPERTY INCLUDE_DIRECTORIES "")
# The work is in the libraries. Optimising the arguments and messages further is slow, and gains nothing.
target_compile_options(inlay_cli PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
target_link_libraries(inlay_cli PRIVATE inlay::atlas CLI11::CLI11 fmt::fmt)

# The program writes its own man page and completions.
if(INLAY_INSTALL AND NOT CMAKE_CROSSCOMPILING AND UNIX)
  add_custom_command(TARGET inlay_cli POST_BUILD
    COMMAND inlay_cli --man-page > inlay.1
    COMMAND inlay_cli completions bash > inlay.bash
    COMMAND inlay_cli completions zsh > _inlay
    COMMAND inlay_cli completions fish > inlay.fish
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  set(made ${CMAKE_CURRENT_BINARY_DIR})
  install(FILES ${made}/inlay.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${made}/inlay.bash RENAME inlay DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${made}/_inlay DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES ${made}/inlay.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()
