#pragma once

#include "bsp/tree.hpp"

namespace cleave {

// The sums over all faces of the solid whose root is `tree`. Nodes keep theirs, so a tree that
// shares most of its nodes with one measured before costs only its new nodes.
Measures measure(const Tree& tree);

// The box around the solid's rounded vertices.
Box rounded_bounds(const Tree& tree);

}  // namespace cleave
