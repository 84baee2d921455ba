#include "wording.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace cleave::cli {

std::string in_words(double number) {
  const bool is_everyday = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e16);
  const auto style = is_everyday ? std::chars_format::fixed : std::chars_format::scientific;
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, style).ptr};
}

std::string in_words(const Vec3& place) {
  return std::format("({}, {}, {})", in_words(place.x), in_words(place.y), in_words(place.z));
}

}  // namespace cleave::cli
