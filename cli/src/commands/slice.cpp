#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>

#include "cleave/region_svg.hpp"
#include "commands/commands.hpp"
#include "files.hpp"
#include "interrupt.hpp"
#include "operands.hpp"
#include "options.hpp"

namespace cleave::cli {
namespace {

// Seen from the right, from the front, or from above.
OrientedPlane chosen_plane(const Arguments& arguments) {
  const double x = arguments.slice_x, y = arguments.slice_y, z = arguments.slice_z;
  if (std::ranges::count_if(std::array{x, y, z}, [](double v) { return !std::isnan(v); }) != 1) {
    throw Error(ErrorCode::invalid_argument, "give the plane with just one of --x, --y and --z");
  }
  if (!std::isnan(x)) return OrientedPlane::with_normal({x, 0, 0}, {1, 0, 0});
  if (!std::isnan(y)) return OrientedPlane::with_normal({0, y, 0}, {0, -1, 0});
  return OrientedPlane::with_normal({0, 0, z}, {0, 0, 1});
}

void check_svg_path(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return std::tolower(c); });
  if (extension != ".svg") {
    throw Error(ErrorCode::unknown_format, path + ": a slice must end in .svg, or be -");
  }
  check_writable(path, {.format = Format::off});
}

ExitStatus write_slice(const Arguments& arguments) {
  Run run(arguments);
  const OrientedPlane plane = chosen_plane(arguments);
  if (arguments.output != standard_stream) check_svg_path(arguments.output);
  const Solid solid = load_operands(run).front().solid;
  const Region section = slice(solid, plane, run.context("slicing"));
  if (arguments.output == standard_stream) {
    std::ostringstream text;
    write_svg(text, section, run.context("writing"));
    run.print(text.str());
  } else {
    await_clean_up();
    write_svg(arguments.output, section, run.context("writing"));
  }
  if (section.is_empty()) run.console().note("the slice is empty");
  return ExitStatus::done;
}

}  // namespace

Command slice_command() {
  return {
      "slice",
      "Draw a solid's section by a plane as an SVG",
      {options::input,
       {"-o,--output", &Arguments::output, "An .svg file, or - for standard output", "OUT", true},
       {"--z", &Arguments::slice_z, "The plane z = H, seen from above", "H"},
       {"--x", &Arguments::slice_x, "Or the plane x = H, seen from the right", "H"},
       {"--y", &Arguments::slice_y, "Or the plane y = H, seen from the front", "H"},
       options::format,
       options::repair,
       options::threads,
       options::quiet},
      write_slice};
}

}  // namespace cleave::cli
