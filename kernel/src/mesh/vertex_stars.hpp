#pragma once

#include "mesh/contact_search.hpp"
#include "mesh/patches.hpp"

namespace cleave {

// Finds the contacts between the triangles round each of `vertices`, and round each corner of the
// triangles that `search` has already found in contact.
void search_vertex_stars(std::span<const std::uint32_t> vertices, const Patches& patches,
                         const EdgeRings& rings, ContactSearch& search);

}  // namespace cleave
