find_package(benchmark REQUIRED)
find_package(manifold QUIET)
include(../examples/cgal/find_cgal.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cleave_bench ${sources} ../tests/support/shapes.cpp)
target_include_directories(cleave_bench PRIVATE ../tests)
target_link_libraries(cleave_bench
  PRIVATE cleave::io cleave_internals CGAL::CGAL benchmark::benchmark_main)

if(manifold_FOUND)
  message(STATUS "The benchmarks include Manifold ${manifold_VERSION}")
  target_link_libraries(cleave_bench PRIVATE manifold::manifold)
  target_compile_definitions(cleave_bench PRIVATE CLEAVE_BENCH_MANIFOLD)
endif()
