#pragma once

#include <span>

#include "torture/case.hpp"

namespace cleave::torture {

// One case that was run. The last three are set only for a failure.
struct Trial {
  std::string family, name;
  Outcome outcome = Outcome::passed;
  std::string detail = {}, folder = {}, command = {};
};

// What went wrong, and how to see it again.
[[nodiscard]] std::string describe(const Trial& failure);

// The number of each outcome in each family.
[[nodiscard]] std::string table_of(std::span<const Trial> trials);

// A suite for each family. A crash or a hang is an error, and any other failure a failure.
[[nodiscard]] std::string junit_of(std::span<const Trial> trials);

}  // namespace cleave::torture
