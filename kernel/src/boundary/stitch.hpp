#pragma once

#include <span>

#include "boundary/patch.hpp"
#include "runtime/job.hpp"

namespace cleave {

// Joins `seam`, as WholeTriangles gives it, and `patches` to `mesh`: welds vertices that are
// exactly the same point, rounds them, and splits each triangle that has a neighbour's corner on an
// edge.
void stitch(Patch seam, std::span<const Patch> patches, Mesh& mesh, Job& job);

}  // namespace cleave
