#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace cleave::io {

// Reads a number spelled as C would at the start of [first, last). Returns its end, or null.
template <class Number>
const char* scan_number(const char* first, const char* last, Number& value) {
  const auto [end, error] = std::from_chars(first, last, value);
  return error == std::errc{} ? end : nullptr;
}

// The value of a whole word, also with a plus sign, a decimal comma or Fortran's D exponent. What
// is too small for a double is zero, and what is too large is infinite.
[[nodiscard]] std::optional<double> parse_real(std::string_view word);

// The value of a whole word that spells an integer, also as "+3" or "3.0".
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view word);

}  // namespace cleave::io
