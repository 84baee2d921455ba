#include <format>

#include "cleave/weld.hpp"
#include "commands/commands.hpp"
#include "operands.hpp"
#include "options.hpp"
#include "report.hpp"
#include "wording.hpp"

namespace cleave::cli {
namespace {

std::string describe_bounds(const Solid& solid) {
  if (solid.is_empty()) return "none";
  const auto [min, max] = solid.bounds();
  return in_words(min) + " to " + in_words(max);
}

ExitStatus info(const Arguments& arguments) {
  Run run(arguments);
  std::size_t vertices = 0, shells = 0;
  const auto count = [&](const Mesh& mesh) {
    vertices = weld(mesh).vertices.size();
    shells = count_shells(mesh);
  };
  const Operand operand = load_operands(run, count).front();
  const Solid& solid = operand.solid;

  if (arguments.json) {
    Json report{{"file", operand.file},
                {"vertices", vertices},
                {"triangles", operand.triangles},
                {"shells", shells}};
    report.update(measures(solid));
    report["repairs"] = repairs(operand.report);
    run.print(to_text(report));
  } else {
    run.print(std::format(
        "vertices   {}\ntriangles  {}\nshells     {}\nvolume     {:.12g}\narea       {:.12g}\n"
        "bounds     {}\n",
        vertices, operand.triangles, shells, solid.volume(), solid.area(), describe_bounds(solid)));
  }
  return ExitStatus::done;
}

}  // namespace

Command info_command() {
  return {"info",
          "Print a solid's counts, volume, area and bounds",
          {options::input, options::format, options::repair, options::threads, options::json,
           options::quiet},
          info};
}

}  // namespace cleave::cli
