#pragma once

#include <string>

#include "cleave/context.hpp"
#include "command.hpp"
#include "console.hpp"

namespace cleave::cli {

// One run of a command: its arguments, its console, and how it calls the library.
class Run {
 public:
  explicit Run(const Arguments& arguments);

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  [[nodiscard]] Console& console() { return console_; }

  // The context for a step that the progress bar calls `activity`.
  [[nodiscard]] Context context(std::string activity);

  // Prints on standard output.
  void print(const std::string& text);

 private:
  const Arguments& arguments_;
  Console console_;
};

}  // namespace cleave::cli
