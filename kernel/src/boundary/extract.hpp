#pragma once

#include "bsp/tree.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The boundary of the solid whose root is `tree`, as a closed mesh with each coordinate rounded to
// the nearest double. Points that differ stay different vertices, even if they round alike.
Mesh extract_boundary(const Tree& tree, Job& job, double share);

}  // namespace cleave
