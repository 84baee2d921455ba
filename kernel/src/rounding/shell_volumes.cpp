#include "rounding/shell_volumes.hpp"

#include "mesh/linked_faces.hpp"

namespace cleave {

ShellVolumes::ShellVolumes(const Faces& faces, const EdgeRings& rings, double scale, const Job& job)
    : shell_of(linked_faces(rings, job).numbered().set_of) {
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    if (shell_of[face] == all.size()) all.push_back({faces[face][0]});
  }
  for (HalfEdge side = 0; side < rings.size() && !rings.all_twins(); ++side) {
    if (rings.next(side) == side) all[shell_of[face_of(side)]].open = true;
  }
  if (std::ranges::all_of(all, &Shell::open)) return;
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    all[shell_of[face]].add(faces[face], scale);
  }
}

}  // namespace cleave
