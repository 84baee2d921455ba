#pragma once

#include <optional>

#include "bsp/tree.hpp"
#include "runtime/job.hpp"

namespace cleave {

inline bool in_range(const Point& p) {
  return std::abs(p[0]) < coordinate_limit && std::abs(p[1]) < coordinate_limit &&
         std::abs(p[2]) < coordinate_limit;
}

// The pending tree of a closed surface. Zero-area triangles are left out; export closes the
// T-junctions that they leave. Returns nothing if an index or a coordinate is out of range.
// `indices` has three for each triangle.
std::optional<Tree> tree_of(Vector<Point> vertices, std::span<const std::uint32_t> indices,
                            SourceLabels labels, Job& job);

}  // namespace cleave
