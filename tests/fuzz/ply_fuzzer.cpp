#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cleave::fuzz;
  check_reader(cleave::Format::ply, as_text(data, size));
  return 0;
}
