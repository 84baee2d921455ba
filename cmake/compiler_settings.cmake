set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
# GCC 12 sees an overlap in "literal" + std::string that is not there.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
if(CLEAVE_WERROR)
  add_compile_options(-Werror)
endif()

if(CLEAVE_SANITIZE)
  add_compile_options(
    -fsanitize=${CLEAVE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer
    # Instrumented code makes GCC report uninitialised values that are not.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${CLEAVE_SANITIZE})
endif()

if(CLEAVE_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# CGAL serves the tests and the benchmarks only.
macro(cleave_find_cgal)
  set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
  set(CGAL_DATA_DIR "${PROJECT_SOURCE_DIR}/examples/meshes")
  find_package(CGAL REQUIRED)
endmacro()
