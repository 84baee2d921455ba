#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/index_table.hpp"

namespace cleave {

// From one vertex to another.
using Edge = std::array<std::uint32_t, 2>;

// The same for both directions.
inline std::uint64_t key_of(const Edge& edge) {
  return std::uint64_t{std::min(edge[0], edge[1])} << 32 | std::max(edge[0], edge[1]);
}

inline std::uint64_t hash_of(const Edge& edge) { return mix_hash(0, key_of(edge)); }

}  // namespace cleave
