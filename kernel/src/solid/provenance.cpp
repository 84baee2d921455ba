#include "cleave/provenance.hpp"

#include <string>

#include "cleave/error.hpp"
#include "mesh/faces.hpp"

namespace cleave {
namespace {

Corners corners_in(const Mesh& mesh, std::size_t triangle, const char* name) {
  if (triangle >= mesh.triangles.size() ||
      std::ranges::max(mesh.triangles[triangle]) >= mesh.vertices.size()) {
    throw Error(ErrorCode::invalid_argument,
                std::string(name) + " has no valid triangle " + std::to_string(triangle));
  }
  const auto [a, b, c] = mesh.triangles[triangle];
  return {to_point(mesh.vertices[a]), to_point(mesh.vertices[b]), to_point(mesh.vertices[c])};
}

}  // namespace

std::array<Barycentric, 3> source_weights(const Mesh& result, std::size_t triangle,
                                          const Mesh& source, const Affine& placement) {
  const Corners points = corners_in(result, triangle, "the result");
  if (triangle >= result.origins.size()) {
    throw Error(ErrorCode::invalid_argument, "the result was exported without origins");
  }
  Corners frame = corners_in(source, result.origins[triangle].face, "the source");
  for (Point& corner : frame) {
    const Point p = corner;
    for (int k = 0; k < 3; ++k) {
      const auto& [x, y, z, shift] = placement.rows[k];
      corner[k] = dot(Point{x, y, z}, p) + shift;
    }
  }
  // Scaled, so that areas neither overflow nor underflow.
  const double scale = 1 / max_norm(box_around(frame).size());
  const Point u = scaled(frame[1] - frame[0], scale), v = scaled(frame[2] - frame[0], scale);
  const Point normal = unit_vector(cross(u, v));
  const double area = dot(cross(u, v), normal);
  std::array<Barycentric, 3> weights = {{{1, 0, 0}, {1, 0, 0}, {1, 0, 0}}};
  for (int i = 0; i < 3 && area > 0; ++i) {
    const Point w = scaled(points[i] - frame[0], scale);
    const double second = dot(cross(w, v), normal) / area, third = dot(cross(u, w), normal) / area;
    weights[i] = {1 - second - third, second, third};
  }
  return weights;
}

}  // namespace cleave
