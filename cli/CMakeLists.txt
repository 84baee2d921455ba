find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(cleave_cli ${sources})
set_target_properties(cleave_cli PROPERTIES
  OUTPUT_NAME cleave
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(cleave_cli PRIVATE src)
target_compile_definitions(cleave_cli PRIVATE CLEAVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cleave_cli
  PRIVATE cleave::io cleave_torture CLI11::CLI11 nlohmann_json::nlohmann_json PNG::PNG TBB::tbb)

if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(cleave_cli PROPERTIES INSTALL_RPATH "$ORIGIN/${libraries}")
endif()
install(TARGETS cleave_cli)

# The program writes its own man page and completion, if it can run here.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT cleave.1 cleave.bash
    COMMAND cleave_cli manual > cleave.1
    COMMAND cleave_cli completion > cleave.bash
    DEPENDS cleave_cli)
  add_custom_target(cleave_manual ALL DEPENDS cleave.1 cleave.bash)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cleave.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cleave.bash RENAME cleave
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
endif()
