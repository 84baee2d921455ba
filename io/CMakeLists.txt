find_package(TBB REQUIRED)

cleave_add_library(io)
target_link_libraries(cleave_io PUBLIC cleave::kernel PRIVATE TBB::tbb)

# Stored normals, and so the written bytes, must not depend on the processor.
target_compile_options(cleave_io PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno)
