#include "rounding/part_sheets.hpp"

#include "bsp/partition.hpp"
#include "bsp/winding.hpp"
#include "rounding/grid.hpp"

namespace cleave {
namespace {

constexpr double push_spacings = 1.5, probe_spacings = 8;

bool is_inside(const Tree& solid, const Point& point) {
  const Vertex vertex = Vertex::exact(point);
  Box cell = Box::everything();
  const Tree list = locate(solid, cell, vertex);
  return winding_at(list, cell, vertex) > 0;
}

// The way that thickens the skin, or widens the crack, that `face` bounds; zero if it bounds
// neither.
Point way_apart(const Tree& solid, const Corners& face, double spacing) {
  const Point normal = unit_normal_of(face), middle = centroid_of(face);
  const Point step = scaled(normal, probe_spacings * spacing);
  const bool in_front = is_inside(solid, middle + step), behind = is_inside(solid, middle - step);
  return in_front != behind ? Point{} : scaled(normal, behind ? -1.0 : 1.0);
}

void record_moves(const Faces& faces, Snapped& result) {
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    for (const std::uint32_t vertex : faces.triangles[face]) {
      double& move = result.descendants[face].move;
      move = std::max(move, max_norm(result.vertices[vertex] - faces.vertices[vertex]));
    }
  }
}

}  // namespace

Snapped part_sheets(const Reimport& import, Precision precision, Job& job) {
  struct Push {
    Point way = {};
    double spacing = 0;
    bool involved = false, on_rim = false;  // On a rim, both sheets have the vertex.
  };
  const Faces faces = import.faces();
  Vector<Push> pushes(faces.vertices.size());
  for (const std::uint32_t face : import.broken) {
    for (const std::uint32_t vertex : faces.triangles[face]) pushes[vertex].involved = true;
  }
  const auto is_involved = [&](std::uint32_t vertex) { return pushes[vertex].involved; };
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    if (std::ranges::none_of(faces.triangles[face], is_involved)) continue;
    job.checkpoint();
    const double spacing = spacing_at(box_around(faces[face]), precision);
    const Point way = way_apart(import.solid, faces[face], spacing);
    if (way == Point{}) continue;
    for (const std::uint32_t vertex : faces.triangles[face]) {
      Push& push = pushes[vertex];
      push.on_rim = push.on_rim || dot(unit_vector(push.way), way) < -0.5;
      push.way = push.way + way;
      push.spacing = std::max(push.spacing, spacing);
    }
  }
  Snapped result(faces);
  for (std::size_t vertex = 0; vertex < pushes.size(); ++vertex) {
    const Push& push = pushes[vertex];
    if (!push.involved || push.on_rim || push.way == Point{}) continue;
    const Point move = scaled(unit_vector(push.way), push_spacings * push.spacing);
    result.vertices[vertex] = nearest_in(precision, faces.vertices[vertex] + move);
    ++result.changes;
  }
  record_moves(faces, result);
  return result;
}

Snapped shake(const Reimport& import, Precision precision, std::uint64_t seed) {
  const Faces faces = import.faces();
  Snapped result(faces);
  const std::uint32_t face = import.broken[seed / 6 % import.broken.size()];
  const std::uint32_t vertex = faces.triangles[face][seed / 2 % 3];
  const Point normal = unit_normal_of(faces[face]);
  const double step = (seed % 2 == 0 ? 1 : -1) * spacing_at(box_around(faces[face]), precision);
  result.vertices[vertex] = nearest_in(precision, faces.vertices[vertex] + scaled(normal, step));
  result.changes = 1;
  record_moves(faces, result);
  return result;
}

}  // namespace cleave
