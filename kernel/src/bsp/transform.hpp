#pragma once

#include "bsp/tree.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The exact image of the solid whose root is `tree`, as one pending tree. Planes and sources keep
// their points and get a new placement, unless doubles hold their images exactly.
Tree transformed_tree(const Tree& tree, const Placement& map, Job& job);

}  // namespace cleave
