#pragma once

#include "boundary/extract.hpp"
#include "rounding/snapped.hpp"

namespace cleave {

// Drops the new vertices that floats could not tell from the flat faces or straight edges around
// them. A face read from an STL file is bent by rounding, so a cut leaves a vertex on each of its
// diagonals, and a chain of cuts through files would grow at every step.
//
// Input vertices stay, and the surface moves by at most `reach`, which may be 0. The result is
// closed, but is yet to be checked for crossings. Origins do not follow the triangles. Returns the
// descendants of the band.
Vector<Descendant> thin_out(Boundary& boundary, double reach, Job& job);

}  // namespace cleave
