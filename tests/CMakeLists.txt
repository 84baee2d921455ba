# A new *_test.cpp anywhere below, or a new file in support/, is picked up by itself.
find_package(GTest REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
include(GoogleTest)

# The tests take far longer to compile than to run.
add_compile_options($<$<CONFIG:Release>:-O1>)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp fuzz/*_target.cpp)
add_library(cleave_test_support STATIC ${support})
target_include_directories(cleave_test_support PUBLIC .)
target_compile_definitions(cleave_test_support PUBLIC
  CLEAVE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  CLEAVE_PROGRAM="$<TARGET_FILE:cleave_cli>")
target_link_libraries(cleave_test_support PUBLIC cleave::io cleave_internals GTest::gmock)

function(cleave_add_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE cleave_test_support GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
file(GLOB_RECURSE oracle_tests CONFIGURE_DEPENDS oracle/*.cpp)
list(REMOVE_ITEM tests ${oracle_tests})

# TSan runs just the suites whose names start with Threads, so just their files are built.
if(CLEAVE_SANITIZE STREQUAL thread)
  foreach(file ${tests})
    file(STRINGS ${file} suites REGEX "^TEST(_F|_P)?\\(Threads")
    if(NOT suites)
      list(REMOVE_ITEM tests ${file})
    endif()
  endforeach()
  cleave_add_test_program(cleave_tests ${tests})
  return()
endif()

cleave_add_test_program(cleave_tests ${tests})
target_link_libraries(cleave_tests
  PRIVATE cleave::c cleave_torture nlohmann_json::nlohmann_json pugixml::pugixml)
add_dependencies(cleave_tests cleave_cli)

if(CLEAVE_BUILD_ORACLE AND oracle_tests)
  include(../examples/cgal/find_cgal.cmake)
  cleave_add_test_program(cleave_oracle_tests ${oracle_tests})
  target_link_libraries(cleave_oracle_tests PRIVATE CGAL::CGAL)
  # CGAL is slower still to compile, and at -O1 GCC warns of its empty functors.
  target_compile_options(cleave_oracle_tests PRIVATE -O0)
endif()

set(meshes ${PROJECT_SOURCE_DIR}/examples/meshes)
add_test(NAME Example.Drill COMMAND drill ${meshes}/bracket.stl ${meshes}/pin.off drilled.stl)
set_tests_properties(Example.Drill PROPERTIES PASS_REGULAR_EXPRESSION "removed 328 of 12000\n")
add_test(NAME Example.Modelling COMMAND modelling ${meshes}/../models/knob.csg flange.stl)
set_tests_properties(Example.Modelling PROPERTIES PASS_REGULAR_EXPRESSION "of 9712.37, .* 16 high\n")
add_test(NAME Example.Queries COMMAND queries section.svg)
set_tests_properties(Example.Queries PROPERTIES PASS_REGULAR_EXPRESSION
  "wall: true\nthe floor is 45 .*binds: false\n.*stock: true\n.*x = 15\n2 arms, section 260\n")
add_test(NAME Example.Trees COMMAND trees ${meshes}/bracket.stl)
set_tests_properties(Example.Trees PROPERTIES PASS_REGULAR_EXPRESSION "far to near: 2 0 1\n")
add_test(NAME Example.ColouredBooleans COMMAND coloured_booleans booleans.ply)
set_tests_properties(Example.ColouredBooleans PROPERTIES PASS_REGULAR_EXPRESSION "colours: 3\n")
add_test(NAME Example.Paint COMMAND paint)
set_tests_properties(Example.Paint PROPERTIES PASS_REGULAR_EXPRESSION "is at 80\n")

# A sanitized library needs the C++ part of the sanitizers' runtime.
if(CLEAVE_SANITIZE)
  set_target_properties(drill_c PROPERTIES LINKER_LANGUAGE CXX)
endif()
add_test(NAME Example.DrillInC COMMAND drill_c ${meshes}/bracket.stl ${meshes}/pin.off from-c.off)
set_tests_properties(Example.DrillInC PROPERTIES
  PASS_REGULAR_EXPRESSION "removed 328 of 12000\n[1-9][0-9]* triangles line the hole")

if(CLEAVE_BUILD_ORACLE)
  add_test(NAME Example.SurfaceMesh COMMAND surface_mesh)
  set_tests_properties(Example.SurfaceMesh PROPERTIES
    PASS_REGULAR_EXPRESSION "^closed, with 16 vertices and a volume of 2\n")
endif()

# Python and an outside project would need the sanitizers too.
if(NOT CLEAVE_SANITIZE)
  add_test(NAME Example.DrillInPython
    COMMAND ${PROJECT_SOURCE_DIR}/examples/drill.py $<TARGET_FILE:cleave_c>
            ${meshes}/bracket.stl ${meshes}/pin.off from-python.off)
  set_tests_properties(Example.DrillInPython PROPERTIES
    PASS_REGULAR_EXPRESSION "^removed 328 of 12000\n$")

  add_test(NAME Package.WorksAfterBeingMoved
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-install ${PROJECT_BINARY_DIR})
  set_tests_properties(Package.WorksAfterBeingMoved PROPERTIES
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
endif()
