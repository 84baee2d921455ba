#pragma once

#include "mesh/contact_search.hpp"
#include "mesh/patches.hpp"

namespace cleave {

// Finds the contacts between triangles that share no vertex.
void search_between_patches(const Patches& patches, ContactSearch& search);

}  // namespace cleave
