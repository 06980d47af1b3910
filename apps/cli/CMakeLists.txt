add_executable(inlay_cli
  arguments.cpp
  console.cpp
  main.cpp
  pack_command.cpp
  pack_flags.cpp
  platform.cpp
  progress_bar.cpp
  rects_command.cpp
  summary.cpp
  values.cpp
)
inlay_configure(inlay_cli)
set_target_properties(inlay_cli PROPERTIES OUTPUT_NAME inlay)
target_link_libraries(inlay_cli PRIVATE inlay::atlas CLI11::CLI11 fmt::fmt)
