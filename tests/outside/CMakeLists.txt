# A project that is not cleave's, for scripts/check-install and scripts/check-shared.
cmake_minimum_required(VERSION 4.4)
project(outside LANGUAGES C CXX)

if(CLEAVE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(cleave GIT_REPOSITORY ${CLEAVE_GIT_URL} GIT_TAG ${CLEAVE_GIT_TAG})
  FetchContent_MakeAvailable(cleave)
else()
  find_package(cleave 0.1 REQUIRED)
endif()

add_executable(from_cpp ../../examples/drill.cpp)
target_link_libraries(from_cpp PRIVATE cleave::io)

add_executable(from_c ../../examples/drill.c)
target_compile_features(from_c PRIVATE c_std_23)
target_link_libraries(from_c PRIVATE cleave::c)
