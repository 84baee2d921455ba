#include "cleave/csg.hpp"
#include "fuzz/targets.hpp"

namespace cleave::fuzz {

bool check_csg(std::string_view bytes) {
  CsgModel model;
  try {
    model = evaluate_csg(bytes, {.name = "fuzzed", .segment_limit = 12},
                         {.threads = 1, .memory_limit = 1 << 24});
  } catch (const Error& error) {
    require(std::string_view(error.what()).starts_with("fuzzed:"), "an error names the file");
    return false;
  }
  require(model.solid.is_bounded(), "a model is bounded");
  require(model.dimension == 2 ? model.solid.is_empty() : model.region.is_empty(),
          "a model has one dimension");
  return true;
}

}  // namespace cleave::fuzz
