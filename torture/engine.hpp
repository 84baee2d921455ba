// The engines that can be put to the test.
#pragma once

#include <memory>
#include <span>

#include "torture/command_template.hpp"
#include "torture/process.hpp"

namespace cleave::torture {

class Engine {
 public:
  virtual ~Engine() = default;

  // Survives whatever the engine does. Throws Error if it cannot be started, or on cancellation.
  [[nodiscard]] virtual Verdict judge(const Case& problem) const = 0;

  // The command that runs a case again, given the files that save_case() wrote.
  [[nodiscard]] virtual std::vector<std::string> command_for(
      const Case& problem, std::span<const std::filesystem::path> operands) const = 0;
};

[[nodiscard]] std::unique_ptr<Engine> own_engine(const Patience& patience);

// It reads and writes files with this `extension`. A result may be off by `precision` times its
// size.
[[nodiscard]] std::unique_ptr<Engine> other_engine(CommandTemplate command, std::string extension,
                                                   double precision, const Patience& patience);

}  // namespace cleave::torture
