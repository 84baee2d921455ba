# Declares cleave::<name> from the include/ and src/ folders beside the caller. A second argument
# fixes the library's type.
function(cleave_declare_library name)
  set(target cleave_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  add_library(${target} ${ARGN} ${sources})
  add_library(cleave::${name} ALIAS ${target})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)

  # Position-independent, so that a plug-in can link the static library; with no loss of inlining.
  # Before 1.0, each minor version may break the binary interface.
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  if(BUILD_SHARED_LIBS)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN")
  endif()

  install(TARGETS ${target} EXPORT cleave_targets)
  install(DIRECTORY include/ TYPE INCLUDE)
endfunction()

function(cleave_export_only target version_script)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(${target} PRIVATE LINKER:--version-script=${version_script})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${version_script})
  endif()
endfunction()

# The same for a library with a C++ interface.
#
# A shared one exports just what its public headers declare, with no macro on any declaration: all
# is hidden by default, and each source first reads those headers under default visibility. The
# tests and benchmarks reach inside, so a build with them hides nothing.
function(cleave_add_library name)
  set(target cleave_${name})
  cleave_declare_library(${name})
  target_compile_features(${target} PUBLIC cxx_std_23)
  if(NOT BUILD_SHARED_LIBS OR CLEAVE_BUILD_TESTS OR CLEAVE_BUILD_BENCH)
    return()
  endif()

  file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.hpp)
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN headers "" includes)
  set(public ${CMAKE_CURRENT_BINARY_DIR}/public.hpp)
  file(CONFIGURE OUTPUT ${public} @ONLY
    CONTENT "#pragma GCC visibility push(default)\n@includes@#pragma GCC visibility pop\n")
  target_compile_options(${target} PRIVATE "SHELL:-include \"${public}\"")
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  cleave_export_only(${target} ${PROJECT_SOURCE_DIR}/cmake/cpp-symbols.map)
endfunction()
