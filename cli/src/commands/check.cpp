#include "cleave/check.hpp"

#include <algorithm>
#include <format>
#include <optional>
#include <span>

#include "commands/commands.hpp"
#include "files.hpp"
#include "options.hpp"
#include "report.hpp"
#include "wording.hpp"

namespace cleave::cli {
namespace {

constexpr std::size_t most_lines_of_a_kind = 10, most_numbers_in_a_line = 6;

std::string listed(const char* one, const char* many, std::span<const std::uint32_t> numbers) {
  const auto shown = numbers.first(std::min(numbers.size(), most_numbers_in_a_line));
  std::string text = std::format("{} {}", numbers.size() == 1 ? one : many, joined(shown, " "));
  if (shown.size() == numbers.size()) return text;
  return std::format("{} and {} more", text, numbers.size() - shown.size());
}

std::string describe(const Fault& fault) {
  return std::format(
      "  at {}: {}{}\n", in_words(fault.place), listed("triangle", "triangles", fault.faces),
      fault.vertices.empty() ? "" : "; " + listed("vertex", "vertices", fault.vertices));
}

std::string describe(std::span<const Fault> faults) {
  std::string text = faults.empty() ? "no faults\n" : "";
  while (!faults.empty()) {
    const FaultKind kind = faults[0].kind;
    const std::size_t count = std::ranges::count(faults, kind, &Fault::kind);
    const std::size_t shown = std::min(count, most_lines_of_a_kind);
    text += std::format("{}: {}\n", name_of(kind), count);
    for (const Fault& fault : faults.first(shown)) text += describe(fault);
    if (shown < count) text += std::format("  and {} more; --json lists all\n", count - shown);
    faults = faults.subspan(count);
  }
  return text;
}

Json report_of(const std::string& file, const Mesh& mesh, std::span<const Fault> faults) {
  Json counts = Json::object(), list = Json::array();
  for (const Fault& fault : faults) {
    const std::string kind(name_of(fault.kind));
    counts[kind] = counts.value(kind, 0) + 1;
    list.push_back({{"kind", kind},
                    {"place", {fault.place.x, fault.place.y, fault.place.z}},
                    {"triangles", fault.faces},
                    {"vertices", fault.vertices}});
  }
  return {{"file", file},
          {"valid", faults.empty()},
          {"triangles", mesh.triangles.size()},
          {"counts", std::move(counts)},
          {"faults", std::move(list)}};
}

ExitStatus check(const Arguments& arguments) {
  Run run(arguments);
  std::optional<Output> output = optional_output(run);
  const std::string& file = arguments.inputs.front();
  const Mesh mesh = read_input(file, arguments, run.context("reading"));
  std::vector<Fault> faults;
  try {
    faults = check_mesh(mesh, run.context("checking"));
  } catch (const Error& error) {
    throw Error(error.code(), std::format("{}: {}", input_name(file), error.what()));
  }
  const std::string text =
      arguments.json ? to_text(report_of(file, mesh, faults)) : describe(faults);
  if (output) output->write(faulty_faces(mesh, faults));
  if (arguments.output != standard_stream) run.print(text);
  return faults.empty() ? ExitStatus::done : ExitStatus::negative_answer;
}

}  // namespace

Command check_command() {
  return {"check",
          "Say what is wrong with a mesh, and where",
          {options::input,
           {"-o,--output", &Arguments::output, "Write the faces at fault to this file", "OUT"},
           options::ascii,
           options::format,
           options::output_format,
           options::threads,
           options::json,
           options::quiet},
          check};
}

}  // namespace cleave::cli
