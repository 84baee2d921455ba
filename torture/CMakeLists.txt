# The test bench behind `cleave torture` and tests/regressions. It is not installed.
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cleave_torture STATIC ${sources})
target_include_directories(cleave_torture PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(cleave_torture
  PUBLIC cleave::io
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)

# A seed must draw the same case on every processor.
target_compile_options(cleave_torture PRIVATE -ffp-contract=off)
