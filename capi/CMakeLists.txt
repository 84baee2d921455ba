# Always a shared library, since that is what other languages load, and a C program then need not
# know of the C++ runtime. In a static build it holds the kernel.
cleave_declare_library(c SHARED)
target_link_libraries(cleave_c PRIVATE cleave::io)
target_compile_definitions(cleave_c PRIVATE CLEAVE_VERSION="${PROJECT_VERSION}")
cleave_export_only(cleave_c ${PROJECT_SOURCE_DIR}/cmake/c-symbols.map)
