find_package(Boost 1.74 REQUIRED CONFIG)
find_package(TBB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(cleave_kernel ${sources})
add_library(cleave::kernel ALIAS cleave_kernel)
target_compile_features(cleave_kernel PUBLIC cxx_std_20)
target_include_directories(cleave_kernel
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(cleave_kernel PRIVATE $<BUILD_INTERFACE:Boost::headers> TBB::tbb)

# The error bounds of the filters assume that each operation is rounded once, as written.
target_compile_options(cleave_kernel PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno)
