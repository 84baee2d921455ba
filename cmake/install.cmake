# The CMake package and the pkg-config files. All find their files relative to themselves.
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
foreach(name cleave.pc cleave-c.pc)
  configure_file(cmake/${name}.in ${name} @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/cleave)
install(FILES LICENSE README.md CHANGELOG.md CONTRIBUTING.md DESTINATION ${documents})
install(DIRECTORY docs examples DESTINATION ${documents} USE_SOURCE_PERMISSIONS)
