#include "number.hpp"

#include <cmath>
#include <limits>
#include <string>

#include "ascii.hpp"

namespace cleave::io {

std::optional<double> parse_real(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  std::string plain(word);
  for (char& c : plain) {
    c = to_lower(c);
    if (c == ',') c = '.';
    if (c == 'd') c = 'e';
  }

  double value = 0;
  const char* const last = plain.data() + plain.size();
  const auto [end, error] = std::from_chars(plain.data(), last, value);
  if (end != last || error == std::errc::invalid_argument) return std::nullopt;
  if (error == std::errc{}) return value;

  // Too few digits to leave the range by themselves: the exponent's sign tells which way it went.
  if (plain.size() > std::numeric_limits<double>::max_exponent10) return std::nullopt;
  return plain.contains("e-") ? 0 : std::numeric_limits<double>::infinity();
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
  // "1,000" would pass for 1.
  if (word.contains(',')) return std::nullopt;
  const std::optional<double> value = parse_real(word);
  if (!value || *value != std::trunc(*value) || std::abs(*value) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(*value);
}

}  // namespace cleave::io
