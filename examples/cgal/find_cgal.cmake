set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR .)
set(CMAKE_POLICY_DEFAULT_CMP0167 NEW)  # Boost is found by its own package file.
find_package(CGAL REQUIRED)

# CGAL 5.5 has a mistake in three templates that nothing uses, and compilers now look inside those.
target_compile_options(CGAL INTERFACE
  $<IF:$<CXX_COMPILER_ID:GNU>,-Wno-template-body,-fdelayed-template-parsing>
  $<$<CXX_COMPILER_ID:Clang>:-Wno-delayed-template-parsing-in-cxx20>)
