// Where a surface touches or passes through itself. in_contact() is the test for one pair.
#pragma once

#include "mesh/surface.hpp"
#include "mesh/triangle_contact.hpp"

namespace cleave {

// Returns exactly the pairs of triangles that meet anywhere other than in vertices and edges that
// they share by index: lower index first, and sorted. No triangle may have zero area.
// Triangles whose vertices coincide under different indices are in contact.
//
// Without `flagged`, the surface must be closed. With it, which has a byte for each triangle, the
// surface may be open, and only pairs with at least one flagged triangle are sought.
Vector<FacePair> find_self_contacts(std::span<const Point> vertices,
                                    std::span<const Triangle> triangles, Job& job,
                                    std::span<const std::uint8_t> flagged = {});

// The same for a caller that needs the rings too. `use_rings` may run beside the search. A band is
// an open strip along a cut. The caller must know that its flagged triangles keep clear of the rest
// of the surface.
Vector<FacePair> find_self_contacts(const Faces& faces, bool is_band, Job& job,
                                    std::span<const std::uint8_t> flagged,
                                    FunctionRef<void(const EdgeRings&)> use_rings);

// The same for a mended surface, whose rings it need not find again.
Vector<FacePair> find_self_contacts(const Surface& surface, Job& job);

}  // namespace cleave
