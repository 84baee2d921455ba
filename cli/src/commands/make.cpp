#include <algorithm>
#include <cmath>
#include <format>

#include "cleave/shapes.hpp"
#include "commands/commands.hpp"
#include "numbers.hpp"
#include "placing.hpp"
#include "report.hpp"

namespace cleave::cli {
namespace {

Solid shape_of(const Arguments& arguments, const Context& context) {
  const std::string& shape = arguments.inputs.front();
  const bool is_box = shape == "box", is_round = shape == "cylinder" || shape == "cone";
  if (!is_box && !is_round && shape != "sphere") {
    refuse(std::format("the shape must be box, sphere, cylinder or cone, not '{}'", shape));
  }
  const auto allow = [&](const char* name, const std::string& value, bool applies) {
    if (!value.empty() && !applies) refuse(std::format("a {} has no {}", shape, name));
  };
  allow("--size", arguments.size, is_box);
  allow("--radius", arguments.radius, !is_box);
  allow("--segments", arguments.segments, !is_box);
  allow("--height", arguments.height, is_round);
  allow("--top-radius", arguments.top_radius, is_round);
  const double back = arguments.centre ? -0.5 : 0;
  if (is_box) {
    const Vec3 size = vector_option("--size", arguments.size.empty() ? "1" : arguments.size, true);
    if (std::min({size.x, size.y, size.z}) < 0) refuse("--size cannot be negative");
    return make_box({0, 0, 0}, size).translated({back * size.x, back * size.y, back * size.z});
  }
  const double radius = number_option("--radius", arguments.radius, 1);
  const double count = number_option("--segments", arguments.segments, 32);
  if (count != std::floor(count) || count < 3 || count > max_segments) {
    refuse(std::format("--segments must be a whole number from 3 to {}", max_segments));
  }
  const auto segments = static_cast<int>(count);
  if (!is_round) return make_sphere(radius, segments, context);
  const double height = number_option("--height", arguments.height, 1);
  const double top =
      number_option("--top-radius", arguments.top_radius, shape == "cone" ? 0 : radius);
  return make_cone(radius, top, height, segments).translated({0, 0, back * height});
}

ExitStatus make(const Arguments& arguments) {
  Run run(arguments);
  const std::vector<Affine> maps = placement_of(arguments);
  Output output(run);
  return write_solid(run, output, placed(shape_of(arguments, run.context("making")), maps));
}

}  // namespace

Command make_command() {
  return {"make", "Make a box, a sphere, a cylinder or a cone",
          with_placement_options(
              {{"SHAPE", &Arguments::inputs, "box, sphere, cylinder or cone", "", true, 1},
               {"--size", &Arguments::size, "Of a box: S or X,Y,Z; by default 1", "S"},
               {"--radius", &Arguments::radius, "By default 1", "R"},
               {"--top-radius", &Arguments::top_radius, "Of a cylinder or a cone", "R"},
               {"--height", &Arguments::height, "Along z; by default 1", "H"},
               {"--segments", &Arguments::segments, "Around the z axis; by default 32", "N"},
               {"--center,--centre", &Arguments::centre, "Put the middle at the origin"}}),
          make};
}

}  // namespace cleave::cli
