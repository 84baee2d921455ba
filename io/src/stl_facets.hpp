// The facets of a binary STL file, welded as they arrive.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "cleave/context.hpp"
#include "cleave/mesh.hpp"

namespace cleave::io {

inline constexpr std::size_t stl_title_size = 80;

// A normal, three corners, and two bytes that may hold a colour.
inline constexpr std::size_t stl_point_size = 3 * sizeof(float);
inline constexpr std::size_t stl_facet_size = 4 * stl_point_size + 2;

// Returns the file's next `size` bytes, which stay valid until the next call.
using BlockSupplier = std::function<const char*(std::size_t size)>;

// `count` must have been checked against the file's size.
[[nodiscard]] Mesh read_stl_facets(std::uint64_t count, std::endian order,
                                   const BlockSupplier& next_block, const std::string& name,
                                   const Context& context);

}  // namespace cleave::io
