#pragma once

#include "cleave/mesh.hpp"
#include "rounding/shell_volumes.hpp"

namespace cleave {

// True only if each closed one of `shells` has the outside in front of it: the rest of `mesh` winds
// once round each cavity, and not round any body. The shells are those of the triangles from
// `first_triangle` on, and none may cross itself or another.
bool shells_face_outwards(const ShellVolumes& shells, const Mesh& mesh,
                          std::uint32_t first_triangle, Job& job);

}  // namespace cleave
