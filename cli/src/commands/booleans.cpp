// union, intersection, difference and xor, which differ in one call.
#include <algorithm>
#include <span>

#include "cleave/flush.hpp"
#include "commands/commands.hpp"
#include "files.hpp"
#include "operands.hpp"
#include "options.hpp"
#include "report.hpp"

namespace cleave::cli {
namespace {

using Operation = Solid (*)(std::span<const Solid>, const Context&);

Json describe(const std::vector<Operand>& operands) {
  Json inputs = Json::array();
  for (const Operand& operand : operands) {
    inputs.push_back({{"file", operand.file},
                      {"triangles", operand.triangles},
                      {"repairs", repairs(operand.report)}});
  }
  return inputs;
}

ExitStatus run_boolean(const std::string& name, Operation operation, const Arguments& arguments) {
  Run run(arguments);
  Output output(run);
  const std::vector<Operand> operands = load_operands(run, {}, output.holds_colours());
  std::vector<Solid> solids;
  solids.reserve(operands.size());
  for (const Operand& operand : operands) solids.push_back(operand.solid);
  if (arguments.tolerance != 0) {
    solids = make_flush(solids, arguments.tolerance, run.context("aligning"));
  }

  MergeStatistics work;
  Context merging = run.context("merging");
  merging.statistics = &work;
  const Solid result = operation(solids, merging);
  Mesh mesh = output.mesh_of(result, std::ranges::any_of(operands, &Operand::coloured));
  restore_colours(mesh);

  // Made first, so that nothing costly can fail once the file is in place.
  Json report;
  if (arguments.json) {
    report = {{"operation", name},
              {"inputs", describe(operands)},
              {"output", arguments.output},
              {"vertices", mesh.vertices.size()},
              {"triangles", mesh.triangles.size()}};
    report.update(measures(result));
    report["merge"] = {{"face_plane_nodes", work.face_plane_nodes},
                       {"oblique_partitions", work.oblique_partitions},
                       {"pending_merges", work.pending_merges}};
    const ExportReport& rounding = output.rounding();
    report["rounding"] = {{"rounds", rounding.rounds},
                          {"snapped_vertices", rounding.snapped_vertices},
                          {"largest_move", rounding.largest_move},
                          {"lost_shells", rounding.lost_shells}};
  }
  output.write(mesh);
  if (mesh.triangles.empty()) run.console().note("the result is empty");
  if (arguments.json) run.print(to_text(report));
  return ExitStatus::done;
}

Command boolean_command(const std::string& name, const std::string& summary, Operation operation) {
  return {name,
          summary,
          {options::inputs, options::output, options::ascii, options::format,
           options::output_format, options::repair, options::threads, options::full_tree,
           options::flush_tolerance, options::json, options::quiet},
          [=](const Arguments& arguments) { return run_boolean(name, operation, arguments); }};
}

Solid first_less_the_rest(std::span<const Solid> solids, const Context& context) {
  return subtract(solids.front(), solids.subspan(1), context);
}

}  // namespace

Command union_command() {
  return boolean_command("union", "Keep what lies in any of the solids; with one, mend it", unite);
}

Command intersection_command() {
  return boolean_command("intersection", "Keep what lies in all of the solids", intersect);
}

Command difference_command() {
  return boolean_command("difference", "Take the other solids away from the first",
                         first_less_the_rest);
}

Command xor_command() {
  return boolean_command("xor", "Keep what lies in an odd number of the solids",
                         symmetric_difference);
}

}  // namespace cleave::cli
