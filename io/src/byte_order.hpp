#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace cleave::io {

template <class Number>
Number load(const char* bytes, std::endian order) {
  std::array<char, sizeof(Number)> raw;
  std::memcpy(raw.data(), bytes, raw.size());
  if (order != std::endian::native) std::ranges::reverse(raw);
  return std::bit_cast<Number>(raw);
}

template <class Number>
void store_little_endian(Number value, char* bytes) {
  auto raw = std::bit_cast<std::array<char, sizeof(Number)>>(value);
  if (std::endian::native != std::endian::little) std::ranges::reverse(raw);
  std::memcpy(bytes, raw.data(), raw.size());
}

}  // namespace cleave::io
