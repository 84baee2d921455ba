#pragma once

#include "mesh/faces.hpp"
#include "runtime/job.hpp"

namespace cleave {

// True only if a closed surface is star-shaped and so free of self-contact. It tries one centre,
// which suits nearly every convex solid, and gives up at the first triangle that faces it.
bool is_star_shaped(const Faces& faces, Job& job);

}  // namespace cleave
