// The quick proof that rounding to doubles broke nothing, which looks only near the cuts.
#pragma once

#include "boundary/extract.hpp"

namespace cleave {

// If the boundary of `tree` is provably clean as it stands, makes it manifold and returns true.
// Otherwise it changes nothing; the mesh may still be clean.
bool finish_if_clean(Boundary& boundary, const Tree& tree, Job& job);

}  // namespace cleave
