#include <algorithm>
#include <cmath>
#include <format>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "options.hpp"
#include "run.hpp"
#include "torture/families.hpp"
#include "torture/report.hpp"
#include "torture/shrink.hpp"
#include "wording.hpp"

namespace cleave::cli {
namespace {

using namespace torture;

constexpr int most_cases = 1'000'000;

void require(bool holds, const std::string& rule) {
  if (!holds) throw Error(ErrorCode::invalid_argument, rule);
}

std::vector<Family> chosen_families(const std::string& name) {
  std::vector<Family> chosen;
  for (std::size_t i = 0; i < family_names.size(); ++i) {
    if (name.empty() || name == family_names[i]) chosen.push_back(static_cast<Family>(i));
  }
  require(!chosen.empty(), "--family must be one of " + joined(family_names, ", "));
  return chosen;
}

void check_options(const Arguments& given) {
  require(given.cases > 0 && given.cases <= most_cases,
          std::format("--cases must be from 1 to {}", most_cases));
  require(given.seed >= 0 && given.shrink >= 0, "--seed and --shrink cannot be negative");
  require(given.timeout > 0, "--timeout must be positive");
  require(given.precision >= 0 && given.precision < 1, "--precision must be from 0 to below 1");
  require(format_named(given.format).has_value() || given.format.empty(),
          "--format must be stl, off, obj or ply");
  require(!given.keep.empty(), "the name after --keep is empty");
  if (!given.junit.empty()) check_writable(given.junit, {.format = Format::off});
}

class Bench {
 public:
  explicit Bench(Run& run)
      : run_(run),
        given_(run.arguments()),
        extension_(given_.format.empty() ? "off" : given_.format) {
    const Patience patience = {given_.timeout, &interrupted()};
    engine_ = given_.engine.empty() ? own_engine(patience)
                                    : other_engine(CommandTemplate(given_.engine), extension_,
                                                   given_.precision, patience);
  }

  std::vector<Trial> run_drawn_cases() {
    const std::vector<Family> families = chosen_families(given_.family);
    const auto progress = run_.console().progress("testing");
    std::vector<Trial> trials;
    for (int i = 0; i < given_.cases; ++i) {
      const Family family = families[i % families.size()];
      const std::uint32_t number = i / families.size();
      trials.push_back(run_case(draw_case(family, given_.seed, number, given_.engine.empty()),
                                name_of(family),
                                std::format("{}-{}-{}", name_of(family), given_.seed, number)));
      if (progress) progress((i + 1.0) / given_.cases);
    }
    return trials;
  }

  Trial run_case(Case problem, std::string_view family, const std::string& name) {
    Verdict verdict = engine_->judge(problem);
    Trial trial = {std::string(family), name, verdict.outcome};
    if (verdict.outcome == Outcome::passed) return trial;

    shrink(problem, verdict, *engine_, given_.shrink);
    const std::filesystem::path folder = std::filesystem::absolute(given_.keep) / name;
    trial.detail = verdict.detail;
    trial.folder = folder;
    trial.command = shell_line(
        engine_->command_for(problem, save_case(problem, folder, extension_, verdict.detail)));
    write_text(folder / "command", trial.command + "\n");
    if (!given_.quiet) run_.print(describe(trial));
    return trial;
  }

 private:
  Run& run_;
  const Arguments& given_;
  std::string extension_;
  std::unique_ptr<Engine> engine_;
};

ExitStatus run_torture(const Arguments& arguments) {
  check_options(arguments);
  Run run(arguments);
  await_clean_up();
  Bench bench(run);
  const std::vector<Trial> trials =
      arguments.replay.empty()
          ? bench.run_drawn_cases()
          : std::vector{bench.run_case(load_case(arguments.replay), "replay", "replay")};
  if (!arguments.junit.empty()) write_text(arguments.junit, junit_of(trials));
  run.print(table_of(trials));
  const auto passed = [](const Trial& trial) { return trial.outcome == Outcome::passed; };
  return std::ranges::all_of(trials, passed) ? ExitStatus::done : ExitStatus::negative_answer;
}

}  // namespace

Command torture_command() {
  return {
      "torture",
      "Test any engine, or cleave itself, on hard cases",
      {{"--engine", &Arguments::engine,
        "The engine's command, with {op}, {a}, {b} and {out}; it runs with no shell", "COMMAND"},
       {"--format", &Arguments::format, "stl, obj, ply or (the default) off: what the engine takes",
        "NAME"},
       {"--seed", &Arguments::seed, "Picks the cases; 0 by default", "N"},
       {"--cases", &Arguments::cases, "How many to run; 700 by default", "N"},
       {"--family", &Arguments::family,
        "Only coplanar, touching, nearly-parallel, tiny, huge, far-away or chained cases", "NAME"},
       {"--replay", &Arguments::replay, "Run just the case that was kept here", "FOLDER"},
       {"--keep", &Arguments::keep, "Where failures go; torture-failures by default", "FOLDER"},
       {"--junit", &Arguments::junit, "Also write the results as JUnit XML", "FILE"},
       {"--timeout", &Arguments::timeout, "When a run counts as hung; 20 by default", "SECONDS"},
       {"--precision", &Arguments::precision,
        "The part of its size by which the engine's result may be off; 1e-4 by default", "R"},
       {"--shrink", &Arguments::shrink, "The most runs to shrink a failure; 300 by default", "N"},
       {"-q,--quiet", &Arguments::quiet, "Print only the table"}},
      run_torture};
}

}  // namespace cleave::cli
