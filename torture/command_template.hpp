#pragma once

#include <span>

#include "torture/case.hpp"

namespace cleave::torture {

// How to call another engine. The text is split into words once, at blanks outside quotes, and
// what is put in for {op}, {a}, {b} and {out} is never looked at again.
class CommandTemplate {
 public:
  // Throws ErrorCode::invalid_argument.
  explicit CommandTemplate(std::string_view text);

  [[nodiscard]] std::vector<std::string> words(Boolean step, const std::string& a,
                                               const std::string& b, const std::string& out) const;

 private:
  std::vector<std::string> words_;
};

// A line that a POSIX shell splits into just these words.
[[nodiscard]] std::string shell_line(std::span<const std::string> words);

}  // namespace cleave::torture
