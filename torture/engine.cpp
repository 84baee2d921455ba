#include "torture/engine.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <format>
#include <utility>

#include "cleave/check.hpp"
#include "cleave/compare.hpp"
#include "cleave/weld.hpp"
#include "torture/laws.hpp"

namespace cleave::torture {
namespace {

namespace fs = std::filesystem;

std::string with_last_words(const std::string& event, const Ending& ending) {
  const std::size_t end = ending.output.find_last_not_of(" \r\n");
  return end == std::string::npos ? event : event + "\n" + ending.output.substr(0, end + 1);
}

std::optional<Verdict> sudden_end(const Ending& ending, const Patience& patience) {
  if (ending.timed_out) {
    return Verdict{Outcome::hung, std::format("no answer in {} s", patience.seconds)};
  }
  if (ending.signal == 0) return std::nullopt;
  return Verdict{Outcome::crashed,
                 with_last_words(std::format("killed by signal {} ({})", ending.signal,
                                             strsignal(ending.signal)),
                                 ending)};
}

class OwnEngine : public Engine {
 public:
  explicit OwnEngine(const Patience& patience) : patience_(patience) {}

  [[nodiscard]] Verdict judge(const Case& problem) const override {
    // Clear of the statuses with which sanitizers exit.
    constexpr int first_status = 100;
    const auto work = [&] {
      const Verdict verdict = judge_by_laws(problem);
      std::fputs(verdict.detail.c_str(), stderr);
      return first_status + static_cast<int>(verdict.outcome);
    };
    const Ending ending = run_forked(work, patience_);
    if (std::optional<Verdict> verdict = sudden_end(ending, patience_)) return *verdict;
    if (ending.status < first_status) return {Outcome::crashed, ending.output};
    return {static_cast<Outcome>(ending.status - first_status), ending.output};
  }

  [[nodiscard]] std::vector<std::string> command_for(
      const Case& /*problem*/, std::span<const fs::path> operands) const override {
    return {"cleave", "torture", "--replay", operands[0].parent_path()};
  }

 private:
  Patience patience_;
};

// Rounding may flatten or turn a sliver in any engine, so only a surface that is not closed is held
// against the mesh as such. All else is judged by the solid that it bounds. A flat one is emptied.
Verdict judge_mesh(Mesh& mesh, const Solid& exact, double tolerance) {
  mesh = weld(mesh);
  for (const Fault& fault : check_mesh(mesh, one_thread)) {
    if (fault.kind > FaultKind::twisted_edge) break;
    const auto [x, y, z] = fault.place;
    return {Outcome::broken,
            std::format("the mesh has a fault at ({}, {}, {}): {}", x, y, z, name_of(fault.kind))};
  }
  const Solid as_given = Solid::from_mesh(mesh, {.assume_valid = true}, one_thread);
  if (as_given.volume() < -tolerance * as_given.area()) {
    return {Outcome::broken, "the mesh is inside out"};
  }
  Solid solid;
  try {
    solid = Solid::from_mesh(mesh, {}, one_thread);
  } catch (const Error& error) {
    const bool is_flat = as_given.volume() <= tolerance * as_given.area();
    if (!is_flat) return {Outcome::broken, error.what()};
    mesh = {};
  }
  const Comparison comparison = compare_solids(solid, exact, {tolerance}, one_thread);
  if (comparison.same) return {};
  return {Outcome::wrong, std::format("a volume of {:.6g} differs from the exact result of {:.6g}",
                                      comparison.difference.volume(), exact.volume())};
}

class OtherEngine : public Engine {
 public:
  OtherEngine(CommandTemplate command, std::string extension, double precision,
              const Patience& patience)
      : command_(std::move(command)),
        extension_(std::move(extension)),
        precision_(precision),
        patience_(patience) {
    std::string pattern = fs::absolute(fs::temp_directory_path()) / "cleave-torture-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
      throw Error(ErrorCode::io_failure, "cannot make the folder " + pattern);
    }
    folder_ = pattern;
  }
  OtherEngine(const OtherEngine&) = delete;
  OtherEngine& operator=(const OtherEngine&) = delete;
  ~OtherEngine() override {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  // Each step of a chain gets the engine's own last result, and is judged on what it got.
  [[nodiscard]] Verdict judge(const Case& problem) const override {
    Mesh so_far = problem.operands.front();
    for (std::size_t i = 0; i < problem.steps.size() && !so_far.triangles.empty(); ++i) {
      Case pair = {{std::exchange(so_far, {}), problem.operands[i + 1]}, {problem.steps[i]}};
      Verdict verdict = judge_pair(pair, so_far);
      if (verdict.outcome == Outcome::passed) continue;
      verdict.culprit = std::move(pair);
      return verdict;
    }
    return {};
  }

  [[nodiscard]] std::vector<std::string> command_for(
      const Case& problem, std::span<const fs::path> operands) const override {
    return command_.words(problem.steps[0], operands[0], operands[1],
                          output_in(operands[0].parent_path()));
  }

 private:
  [[nodiscard]] fs::path output_in(const fs::path& folder) const {
    return folder / ("out." + extension_);
  }

  Verdict judge_pair(const Case& pair, Mesh& result) const {
    const Solid a = Solid::from_mesh(pair.operands[0], {}, one_thread);
    const Solid b = Solid::from_mesh(pair.operands[1], {}, one_thread);
    const Solid exact = apply(pair.steps[0], a, b, one_thread);
    const auto scale = [&](double (*measure)(const Bounds&)) {
      return std::max(measure(exact.bounds()), std::min(measure(a.bounds()), measure(b.bounds())));
    };
    const double tolerance = std::max(precision_ * scale(size_of), 0x1p-44 * scale(reach_of));

    const fs::path output = output_in(folder_);
    fs::remove_all(output);
    const Ending ending =
        run_program(command_for(pair, save_case(pair, folder_, extension_, "")), patience_);
    if (std::optional<Verdict> verdict = sudden_end(ending, patience_)) return *verdict;
    if (ending.status != 0 || !fs::is_regular_file(output) || fs::is_empty(output)) {
      // Many engines have no other way to say that the result is empty.
      if (compare_solids({}, exact, {tolerance}, one_thread).same) return {};
      return {Outcome::refused,
              with_last_words(std::format("no result, and exit status {}", ending.status), ending)};
    }
    try {
      result = read_mesh(output, {}, one_thread);
      return judge_mesh(result, exact, tolerance);
    } catch (const Error& error) {
      return {Outcome::broken, error.what()};
    }
  }

  CommandTemplate command_;
  std::string extension_;
  double precision_;
  Patience patience_;
  fs::path folder_;
};

}  // namespace

std::unique_ptr<Engine> own_engine(const Patience& patience) {
  return std::make_unique<OwnEngine>(patience);
}

std::unique_ptr<Engine> other_engine(CommandTemplate command, std::string extension,
                                     double precision, const Patience& patience) {
  return std::make_unique<OtherEngine>(std::move(command), std::move(extension), precision,
                                       patience);
}

}  // namespace cleave::torture
