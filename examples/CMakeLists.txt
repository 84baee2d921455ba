# This folder is also a project of its own: copy it to start from an installed cleave.
cmake_minimum_required(VERSION 4.4)
project(cleave_examples LANGUAGES C CXX)

if(NOT TARGET cleave::io)
  find_package(cleave REQUIRED)
endif()

if(CLEAVE_BUILD_ORACLE)
  add_subdirectory(cgal)
endif()

add_executable(drill_c drill.c)
target_compile_features(drill_c PRIVATE c_std_23)
target_link_libraries(drill_c PRIVATE cleave::c)

add_executable(drill drill.cpp)
target_link_libraries(drill PRIVATE cleave::io)

add_executable(trees trees.cpp)
target_link_libraries(trees PRIVATE cleave::io)

add_executable(coloured_booleans coloured_booleans.cpp)
target_link_libraries(coloured_booleans PRIVATE cleave::io)

add_executable(paint paint.cpp)
target_link_libraries(paint PRIVATE cleave::kernel)

add_executable(modelling modelling.cpp)
target_link_libraries(modelling PRIVATE cleave::io)

add_executable(queries queries.cpp)
target_link_libraries(queries PRIVATE cleave::io)
