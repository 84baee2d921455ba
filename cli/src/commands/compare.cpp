#include "cleave/compare.hpp"

#include <format>

#include "commands/commands.hpp"
#include "files.hpp"
#include "operands.hpp"
#include "options.hpp"
#include "report.hpp"
#include "wording.hpp"

namespace cleave::cli {
namespace {

std::string describe(const Comparison& comparison, double tolerance) {
  if (comparison.same) {
    return tolerance > 0 ? std::format("the same solid, to within {}\n", in_words(tolerance))
                         : "the same solid\n";
  }
  const Solid& largest = comparison.pieces.front();
  const auto [min, max] = largest.bounds();
  return std::format(
      "different solids\nvolume   {:.12g}\npieces   {}\n"
      "largest  {:.12g}, from {} to {}\n",
      comparison.difference.volume(), comparison.pieces.size(), largest.volume(), in_words(min),
      in_words(max));
}

Json report_of(const Comparison& comparison, const Arguments& arguments) {
  return {{"files", arguments.inputs},
          {"tolerance", arguments.tolerance},
          {"same", comparison.same},
          {"volume", comparison.difference.volume()},
          {"pieces", comparison.pieces.size()},
          {"largest", comparison.same ? Json() : measures(comparison.pieces.front())}};
}

ExitStatus compare(const Arguments& arguments) {
  if (arguments.inputs.size() != 2) {
    throw Error(ErrorCode::invalid_argument, "compare needs exactly two files");
  }
  Run run(arguments);
  std::optional<Output> output = optional_output(run);
  const std::vector<Operand> operands = load_operands(run);
  const Comparison comparison = compare_solids(operands[0].solid, operands[1].solid,
                                               {arguments.tolerance}, run.context("comparing"));
  const std::string text = arguments.json ? to_text(report_of(comparison, arguments))
                                          : describe(comparison, arguments.tolerance);
  if (output) output->write(output->mesh_of(comparison.difference));
  if (arguments.output != standard_stream) run.print(text);
  return comparison.same ? ExitStatus::done : ExitStatus::negative_answer;
}

}  // namespace

Command compare_command() {
  return {"compare",
          "Say whether two files are the same solid, and where they differ",
          {options::inputs,
           {"--tolerance", &Arguments::tolerance, "Ignore differences thinner than this", "D"},
           {"-o,--output", &Arguments::output, "Write the difference to this file", "OUT"},
           options::ascii,
           options::format,
           options::output_format,
           options::repair,
           options::threads,
           options::full_tree,
           options::json,
           options::quiet},
          compare};
}

}  // namespace cleave::cli
