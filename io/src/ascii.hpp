// Character tests that no locale can change.
#pragma once

#include <algorithm>
#include <string_view>

namespace cleave::io {

constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

// Whether `text` is the lower-case `keyword`, in any letter case.
constexpr bool matches(std::string_view text, std::string_view keyword) {
  return text == keyword || std::ranges::equal(text, keyword, {}, to_lower);
}

constexpr bool begins_with(std::string_view text, std::string_view keyword) {
  return matches(text.substr(0, keyword.size()), keyword);
}

}  // namespace cleave::io
