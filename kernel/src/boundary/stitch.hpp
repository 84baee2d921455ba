#pragma once

#include <span>

#include "boundary/patch.hpp"
#include "runtime/job.hpp"

namespace cleave {

// Welds the vertices of `patch` that are the same by construction. If it `cancels` what it can of
// the outline too, it leaves little for stitch().
void weld(Patch& patch, bool cancels);

// Fills in `patch.rounded`.
void round_vertices(Patch& patch, Job& job);

// Joins `seam`, as WholeTriangles gives it, and `patches` to `mesh`: welds vertices that are
// exactly the same point, and splits each triangle that has a neighbour's corner on an edge.
// Returns, for each vertex that it adds, whether rounding may have moved it.
Vector<std::uint8_t> stitch(const Patch& seam, std::span<const Patch> patches, Mesh& mesh,
                            Job& job);

}  // namespace cleave
