// What a PLY header declares, and which of it makes the mesh.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "tokenizer.hpp"

namespace cleave::io::ply {

enum class Type { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };

// Calls `function` with a zero of the C++ type that `type` stands for.
template <class Function>
auto with_type(Type type, const Function& function) {
  // clang-format off
  switch (type) {
    case Type::int8: return function(std::int8_t{});
    case Type::uint8: return function(std::uint8_t{});
    case Type::int16: return function(std::int16_t{});
    case Type::uint16: return function(std::uint16_t{});
    case Type::int32: return function(std::int32_t{});
    case Type::uint32: return function(std::uint32_t{});
    case Type::int64: return function(std::int64_t{});
    case Type::uint64: return function(std::uint64_t{});
    case Type::float32: return function(float{});
    default: return function(double{});
  }
  // clang-format on
}

inline std::size_t size_of(Type type) {
  return with_type(type, [](auto zero) { return sizeof(zero); });
}

enum class Role { x, y, z, red, green, blue, alpha, polygon, strips, unused };

struct Property {
  Role role = Role::unused;
  Type type = Type::float32;
  std::optional<Type> length_type = {};  // Set for a list.
};

struct Element {
  std::string_view name;
  std::uint64_t count = 0;
  std::vector<Property> properties = {};

  [[nodiscard]] bool is_vertex() const { return matches(name, "vertex"); }
  [[nodiscard]] bool has(Role role) const;
};

struct Header {
  std::optional<std::endian> byte_order;  // Not set for text.
  std::vector<Element> elements;
  std::uint64_t vertex_count = 0;
};

// Leaves `text` just after "end_header".
[[nodiscard]] Header read_header(Tokenizer& text);

}  // namespace cleave::io::ply
