#pragma once

#include <span>

#include "bsp/face.hpp"
#include "runtime/grouped.hpp"

namespace cleave {

// Groups fragments that lie in one plane and face the same way, in order of first appearance. The
// pieces of one input triangle always share a group. Those of different triangles are matched by a
// hash of rounded planes and then an exact test; a rare miss costs only a few triangles.
Grouped<Face> coplanar_groups(std::span<const Face> fragments, const Box& bounds);

}  // namespace cleave
