// Numbers, places and lists as the program says them to a person.
#pragma once

#include <format>
#include <ranges>
#include <string>
#include <string_view>

#include "cleave/mesh.hpp"

namespace cleave::cli {

// The fewest digits that read back as the same double. Unlike std::format's 1e+05, everyday sizes
// get no exponent.
[[nodiscard]] std::string in_words(double number);

// As (x, y, z).
[[nodiscard]] std::string in_words(const Vec3& place);

template <class Range>
[[nodiscard]] std::string joined(const Range& items, std::string_view between) {
  return items | std::views::transform([](const auto& item) { return std::format("{}", item); }) |
         std::views::join_with(between) | std::ranges::to<std::string>();
}

}  // namespace cleave::cli
