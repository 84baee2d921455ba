#include "mesh/surface.hpp"

#include <string>

#include "mesh/point_table.hpp"
#include "mesh/t_junctions.hpp"

namespace cleave {

Surface mend(const Mesh& mesh, const ImportOptions& /*options*/, Job& job) {
  Surface surface;
  surface.triangles.assign(mesh.triangles.begin(), mesh.triangles.end());
  surface.vertices = weld_corners<Vector<Point>>(
      mesh.vertices.size(), [&](std::size_t i) { return to_point(mesh.vertices[i]); },
      surface.triangles, [&] { job.checkpoint(); });
  Vector<Edge> edges;
  for (const auto [a, b, c] : surface.triangles)
    edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
  const Vector<Edge> open = unbalanced_edges(edges);
  if (open.empty()) return surface;
  const Vec3 p = to_vec3(surface.vertices[open[0][0]]);
  throw Error(ErrorCode::not_closed,
              "the surface is open at (" + std::to_string(p.x) + ", " + std::to_string(p.y) + ", " +
                  std::to_string(p.z) + ")",
              {.point = p});
}

}  // namespace cleave
