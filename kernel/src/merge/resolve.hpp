#pragma once

#include "bsp/tree.hpp"
#include "mesh/edge_rings.hpp"
#include "mesh/faces.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The solid of the points around which a closed surface winds at least once.
//
// `soup` is the pending tree of all triangles of `source`, `rings` are their edges, and `contacts`
// are the pairs that meet other than in shared vertices and edges. Where faces coincide, the first
// of those that face outwards stays. Returns `soup` itself if all of it is boundary.
//
// Where three or more sheets meet in a line, two faces may pass through each other and both be
// boundary all over. Such faces are cut all the same. With `part_crossings`, their pieces get face
// ids of their own, so that no export joins them again.
Tree resolve_overlaps(const Tree& soup, const Source& source, const EdgeRings& rings,
                      std::span<const FacePair> contacts, Job& job, bool part_crossings = false);

}  // namespace cleave
