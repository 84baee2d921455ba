#pragma once

#include "mesh/contact_search.hpp"
#include "mesh/patches.hpp"

namespace cleave {

// Finds the contacts between triangles that share a vertex.
void search_vertex_stars(const Patches& patches, const EdgeRings& rings, ContactSearch& search);

}  // namespace cleave
