// Bystanders are the input triangles that have no vertex on or beside a cut.
#pragma once

#include "boundary/whole_triangles.hpp"
#include "bsp/tree.hpp"
#include "mesh/faces.hpp"

namespace cleave {

// The search works in floats about the middle of the solid.
inline bool can_rule_out_bystanders(const Box& bounds, double move) {
  const double size = max_norm(bounds.size());
  return move < 0x1p-12 * size && size > 0x1p-500;
}

// True only if the `moved` triangles of `band` would meet no bystander of `tree`, wherever their
// corners went within `move` along each axis. A corner that did not move may be one of a bystander
// too. No source may be placed.
bool clears_bystanders(const Faces& band, std::span<const std::uint8_t> moved, double move,
                       const Tree& tree, const WholeTriangles& whole, Job& job);

}  // namespace cleave
