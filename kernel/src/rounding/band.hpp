// The quick proof that rounding broke nothing, which looks only near the cuts if it can.
#pragma once

#include "boundary/extract.hpp"

namespace cleave {

// If the boundary of `tree` is provably clean as it stands, makes it manifold and returns true.
// Otherwise it changes nothing; the mesh may still be clean.
//
// The surface has moved by at most `move` along each axis.
bool finish_if_clean(Boundary& boundary, double move, const Tree& tree, Job& job);

}  // namespace cleave
