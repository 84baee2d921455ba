#include "rounding/shell_volumes.hpp"

namespace cleave {

ShellVolumes::ShellVolumes(const Faces& faces, const EdgeRings& rings, double scale)
    : shell_of(faces.size(), no_index) {
  Vector<std::uint32_t> waiting(faces.size() + 1);
  for (std::uint32_t seed = 0; seed < faces.size(); ++seed) {
    if (shell_of[seed] != no_index) continue;
    const auto shell = shell_of[seed] = static_cast<std::uint32_t>(all.size());
    bool open = false;
    waiting[0] = seed;
    for (std::size_t next = 0, end = 1; next < end; ++next) {
      for (const HalfEdge side : sides_of(waiting[next])) {
        open |= rings.next(side) == side;
        const std::uint32_t face = waiting[end] = face_of(rings.next(side));
        end += std::exchange(shell_of[face], shell) == no_index ? 1 : 0;
      }
    }
    all.push_back({.corner = faces[seed][0], .open = open});
  }
  if (std::ranges::all_of(all, &Shell::open)) return;
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    all[shell_of[face]].add(faces[face], scale);
  }
}

}  // namespace cleave
