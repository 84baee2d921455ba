// One pass over the triangles counts the crossings of a ray from a corner of each shell.
#include "rounding/shell_nesting.hpp"

#include "mesh/triangle_contact.hpp"
#include "mesh/winding.hpp"

namespace cleave {

namespace {

// For each shell a corner, if possible one that no other shell has.
Vector<Point> own_corners(const ShellVolumes& shells, std::span<const Vec3> vertices,
                          std::span<const Triangle> triangles) {
  constexpr std::uint32_t shared = no_index - 1;
  Vector<std::uint32_t> owners(vertices.size(), no_index);
  for (std::size_t face = 0; face < triangles.size(); ++face) {
    const std::uint32_t shell = shells.shell_of[face];
    for (const std::uint32_t vertex : triangles[face])
      owners[vertex] = owners[vertex] == no_index || owners[vertex] == shell ? shell : shared;
  }
  Vector<Point> corners(shells.all.size());
  std::ranges::transform(shells.all, corners.begin(), &ShellVolumes::Shell::corner);
  for (std::size_t vertex = 0; vertex < owners.size(); ++vertex) {
    if (owners[vertex] < shared) corners[owners[vertex]] = to_point(vertices[vertex]);
  }
  return corners;
}

}  // namespace

bool shells_face_outwards(const ShellVolumes& shells, const Mesh& mesh,
                          std::uint32_t first_triangle, Job& job) {
  Vector<std::uint32_t> closed;

  for (std::uint32_t i = 0; i < shells.all.size(); ++i) {
    const ShellVolumes::Shell& shell = shells.all[i];
    if (shell.open) continue;
    if (!(std::abs(shell.volume) > shell.error)) return false;
    closed.push_back(i);
  }
  if (closed.empty()) return true;
  if (first_triangle == 0 && shells.all.size() == 1) return shells.all[0].volume > 0;

  const Vector<Point> corners =
      own_corners(shells, mesh.vertices, std::span(mesh.triangles).subspan(first_triangle));
  Vector<Box> rays;
  for (const std::uint32_t i : closed)
    rays.push_back({corners[i], {infinity, corners[i][1], corners[i][2]}});
  const BoxTree tree(std::move(rays), &job);
  Vector<std::atomic<int>> windings(closed.size());
  std::atomic<bool> touched = false;
  job.for_chunks(mesh.triangles.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t face = begin; face < end; ++face) {
      const auto [a, b, c] = mesh.triangles[face];
      const Corners p = {to_point(mesh.vertices[a]), to_point(mesh.vertices[b]),
                         to_point(mesh.vertices[c])};
      const Box box = box_around(p);
      tree.for_each_meeting(box, [&](std::uint32_t ray) {
        if (face >= first_triangle && shells.shell_of[face - first_triangle] == closed[ray]) return;
        const Point& corner = corners[closed[ray]];
        if (overlap(box, {corner, corner}) && segment_meets(corner, corner, p)) touched = true;
        windings[ray] += ray_crossing(p, corner);
      });
    }
  });
  for (std::size_t ray = 0; ray < closed.size(); ++ray) {
    if (windings[ray] != (shells.all[closed[ray]].volume > 0 ? 0 : 1)) return false;
  }
  return !touched;
}

}  // namespace cleave
