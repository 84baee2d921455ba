# The CMake package and cleave.pc. Both find their files relative to themselves.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cleave)
install(EXPORT cleave_targets
  NAMESPACE cleave:: FILE cleave-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(cleave-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/cleave-config.cmake ${PROJECT_BINARY_DIR}/cleave-config-version.cmake
  DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_headers
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(BUILD_SHARED_LIBS)
  set(pc_requires Requires.private)
else()
  set(pc_requires Requires)
endif()
configure_file(cmake/cleave.pc.in cleave.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cleave.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE TYPE DOC)
