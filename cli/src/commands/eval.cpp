#include <algorithm>
#include <format>
#include <iostream>

#include "cleave/csg.hpp"
#include "commands/commands.hpp"
#include "drawing.hpp"
#include "options.hpp"
#include "report.hpp"

namespace cleave::cli {
namespace {

ExitStatus eval(const Arguments& arguments) {
  Run run(arguments);
  std::optional<Output> output;
  if (wants_drawing(arguments, "svg")) {
    check_drawing_output(arguments);
  } else {
    output.emplace(run);
  }
  const std::string& file = arguments.inputs.front();
  CsgOptions options = {.name = input_name(file), .repair = arguments.repair};
  if (file == standard_stream) options.folder = "";
  const Context context = run.context("evaluating");
  const CsgModel model = file == standard_stream ? evaluate_csg(std::cin, options, context)
                                                 : evaluate_csg_file(file, options, context);
  constexpr std::size_t most_notes = 20;
  for (std::size_t i = 0; i < std::min(model.notes.size(), most_notes); ++i) {
    run.console().note(model.notes[i]);
  }
  if (model.notes.size() > most_notes) {
    run.console().note(
        std::format("and {} more; --json lists all", model.notes.size() - most_notes));
  }
  if (output && model.dimension == 2) refuse(options.name + ": the model is 2D; write it to .svg");
  if (!output && !model.solid.is_empty()) {
    refuse(options.name + ": the model is 3D; write it to .stl, .off, .obj or .ply");
  }
  Json report = {{"model", file}, {"dimension", model.dimension}, {"notes", model.notes}};
  if (output) return write_solid(run, *output, model.solid, report);
  write_drawing(run, model.region);
  if (model.region.is_empty()) run.console().note("the result is empty");
  if (arguments.json) {
    report["output"] = arguments.output;
    report["area"] = model.region.area();
    run.print(to_text(report));
  }
  return ExitStatus::done;
}

}  // namespace

Command eval_command() {
  const Option model = {
      "MODEL", &Arguments::inputs, "A .csg file, or - for standard input", "", true, 1};
  return {"eval", "Evaluate an OpenSCAD .csg model to a mesh, or a 2D one to SVG",
          with_output_options({model, options::repair, options::full_tree}), eval};
}

}  // namespace cleave::cli
