include(CMakePackageConfigHelpers)

set(inlay_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/inlay)

install(DIRECTORY include/inlay TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(TARGETS inlay EXPORT inlayTargets)
install(EXPORT inlayTargets NAMESPACE inlay:: DESTINATION ${inlay_package_dir})

if(INLAY_BUILD_TOOLS)
  install(TARGETS inlay_cli EXPORT inlayCommandTargets)
  install(EXPORT inlayCommandTargets NAMESPACE inlay:: DESTINATION ${inlay_package_dir})
  install(TARGETS inlay_atlas EXPORT inlayAtlasTargets)
  install(EXPORT inlayAtlasTargets NAMESPACE inlay:: DESTINATION ${inlay_package_dir})
  install(FILES cmake/AtlasLibraries.cmake DESTINATION ${inlay_package_dir})
endif()

# A program written against one release works with every later one.
write_basic_package_version_file(inlayConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/inlayConfig.cmake cmake/InlayAddAtlas.cmake
              ${PROJECT_BINARY_DIR}/inlayConfigVersion.cmake
        DESTINATION ${inlay_package_dir})
