// Neighbours in contact nearly always give themselves away by a contact between strangers:
//
//         v            If two triangles have just v in common and meet beyond it, the far edge ab
//         of
//        / \           one meets the other. So does the triangle abw across that edge, and it is a
//       a---b          stranger to the other unless that has w too, which takes an edge vw.
//        \ /
//         w            If two lie folded on their common edge, then at each of its ends a side of
//         one
//                      runs into the other. The triangle across that side is in the first case,
//                      unless
// the end has only three triangles. Where both ends are so, the four make a tetrahedron.
//
// So besides the corners of triangles that are known to be in contact, only a few vertices need
// have their stars searched.
#pragma once

#include "mesh/contact_search.hpp"
#include "mesh/edge_rings.hpp"

namespace cleave {

// The vertices at which no strangers would show a contact, perhaps more than once. The caller
// answers for the triangles beyond the open edges of a band.
Vector<std::uint32_t> doubtful_vertices(const EdgeRings& rings, bool is_band,
                                        const ContactSearch& search);

}  // namespace cleave
