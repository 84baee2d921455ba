// A problem for an engine, and what can come of it.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/io.hpp"
#include "cleave/solid.hpp"

namespace cleave::torture {

enum class Boolean { unite, intersect, subtract, symmetric_difference };
inline constexpr std::array<std::string_view, 4> boolean_names = {"union", "intersection",
                                                                  "difference", "xor"};

// Step i combines the result so far, which starts as operand 0, with operand i + 1.
struct Case {
  std::vector<Mesh> operands;
  std::vector<Boolean> steps;
};

enum class Outcome { passed, wrong, broken, refused, crashed, hung };
inline constexpr std::array<std::string_view, 6> outcome_names = {"passed",  "wrong",   "broken",
                                                                  "refused", "crashed", "hung"};

inline std::string_view name_of(Boolean step) { return boolean_names.at(static_cast<int>(step)); }
inline std::string_view name_of(Outcome end) { return outcome_names.at(static_cast<int>(end)); }

struct Verdict {
  Outcome outcome = Outcome::passed;
  std::string detail = {};
  std::optional<Case> culprit = {};  // The one step that failed, if it can stand alone.
};

// The bench forks, which is safe only while it has started no thread.
inline const Context one_thread = {.threads = 1};

[[nodiscard]] Solid apply(Boolean step, const Solid& a, const Solid& b, const Context& context);

// The longest side of the box, and its largest coordinate in magnitude. Both are 0 if it is empty.
[[nodiscard]] double size_of(const Bounds& box);
[[nodiscard]] double reach_of(const Bounds& box);

// Writes the operands as text, which keeps every digit, and case.json, which names them and the
// steps. Returns the operands' paths.
std::vector<std::filesystem::path> save_case(const Case& problem,
                                             const std::filesystem::path& folder,
                                             const std::string& extension,
                                             const std::string& about);

// Throws Error.
[[nodiscard]] Case load_case(const std::filesystem::path& folder);

// Throws ErrorCode::io_failure.
void write_text(const std::filesystem::path& path, const std::string& text);

// With U+FFFD for bytes that are not UTF-8, and for characters that XML cannot hold or that would
// steer a terminal.
[[nodiscard]] std::string printable(const std::string& bytes);

}  // namespace cleave::torture
