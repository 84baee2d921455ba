find_package(Boost 1.74 REQUIRED CONFIG)
find_package(TBB REQUIRED)

cleave_add_library(kernel)
target_link_libraries(cleave_kernel PRIVATE $<BUILD_INTERFACE:Boost::headers> TBB::tbb TBB::tbbmalloc)

if(CLEAVE_SANITIZE)
  set_source_files_properties(src/runtime/memory.cpp PROPERTIES COMPILE_DEFINITIONS CLEAVE_SYSTEM_ALLOCATOR)
endif()

# Without this, the tests spend more time under ASan than the optimiser costs.
if(CLEAVE_SANITIZE MATCHES address)
  target_compile_options(cleave_kernel PRIVATE $<$<CONFIG:Debug>:-O1>)
endif()

# The error bounds of the filters assume that each operation is rounded once, as written.
set(exact_arithmetic -ffp-contract=off -fno-fast-math)
# Wide vectors never cross a call, so their calling convention does not matter.
target_compile_options(cleave_kernel PRIVATE ${exact_arithmetic} -fno-math-errno -fno-trapping-math -Wno-psabi)

# For tests and benchmarks, which include the kernel's private headers.
add_library(cleave_internals INTERFACE)
target_include_directories(cleave_internals INTERFACE src)
target_compile_options(cleave_internals INTERFACE ${exact_arithmetic})
target_link_libraries(cleave_internals INTERFACE cleave::kernel Boost::headers TBB::tbb)
