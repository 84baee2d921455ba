#include "cleave/shapes.hpp"

#include "cleave/error.hpp"
#include "cleave/polygon.hpp"
#include "cleave/queries.hpp"
#include "model/angle.hpp"
#include "model/shell.hpp"

namespace cleave {
namespace {

struct Level {
  double radius, z;
};

std::vector<CosSin> unit_circle(int segments) {
  std::vector<CosSin> circle(segments);
  for (int i = 0; i < segments; ++i) circle[i] = cos_sin_fraction(i, segments);
  return circle;
}

// Convex rings at rising heights cannot cross, so the mesh needs no check.
Solid stack_of(std::span<const Level> levels, int segments, const Context& context) {
  const std::vector<CosSin> circle = unit_circle(segments);
  Mesh mesh;
  mesh.vertices.reserve(levels.size() * segments);
  mesh.triangles.reserve(2 * levels.size() * segments);
  VertexRing below = {0, 0};
  for (const auto& [radius, z] : levels) {
    const VertexRing ring = {below.first + below.size,
                             static_cast<std::uint32_t>(radius == 0 ? 1 : segments)};
    for (const auto& [cos, sin] : std::span(circle).first(ring.size)) {
      mesh.vertices.push_back({radius * cos, radius * sin, z});
    }
    if (below.size == 0) {
      add_cap(mesh, ring, false);
    } else {
      add_band(mesh, below, ring);
    }
    below = ring;
  }
  add_cap(mesh, below, true);
  return Solid::from_mesh(mesh, {.assume_valid = true}, context);
}

// Whether the range has any length.
bool check_range(double min, double max, const char* shape) {
  if (min <= max && min > -1e300 && max < 1e300) return min < max;
  throw Error(ErrorCode::invalid_argument,
              std::string(shape) + " needs corners within 1e300, with the lower one first");
}

}  // namespace

Solid make_box(const Vec3& min, const Vec3& max) {
  const bool wide = check_range(min.x, max.x, "a box"), deep = check_range(min.y, max.y, "a box");
  if (!check_range(min.z, max.z, "a box") || !wide || !deep) return {};
  Mesh mesh;
  for (const double z : {min.z, max.z}) {
    mesh.vertices.insert(
        mesh.vertices.end(),
        {{min.x, min.y, z}, {max.x, min.y, z}, {max.x, max.y, z}, {min.x, max.y, z}});
  }
  add_cap(mesh, {0, 4}, false);
  add_band(mesh, {0, 4}, {4, 4});
  add_cap(mesh, {4, 4}, true);
  return Solid::from_mesh(mesh, {.assume_valid = true});
}

Solid make_sphere(double radius, int segments, const Context& context) {
  require_length(radius, "the radius");
  require_segments(segments, 3, "the number of segments");
  const std::int64_t rings = (segments + 1) / 2;
  require_triangles(2.0 * static_cast<double>(rings) * segments, "the sphere");
  if (radius == 0) return {};
  std::vector<Level> levels;
  for (std::int64_t ring = rings - 1; ring >= 0; --ring) {
    const auto [cos, sin] = cos_sin_fraction(2 * ring + 1, 4 * rings);
    levels.push_back({radius * sin, radius * cos});
  }
  return stack_of(levels, segments, context);
}

Solid make_cylinder(double radius, double height, int segments) {
  return make_cone(radius, radius, height, segments);
}

Solid make_cone(double bottom_radius, double top_radius, double height, int segments) {
  require_length(bottom_radius, "the radius");
  require_length(top_radius, "the top radius");
  require_length(height, "the height");
  require_segments(segments, 3, "the number of segments");
  if (height == 0 || bottom_radius + top_radius == 0) return {};
  return stack_of(std::array{Level{bottom_radius, 0}, Level{top_radius, height}}, segments, {});
}

Solid make_brush(std::span<const OrientedPlane> planes, const Context& context) {
  std::vector<Solid> halves;
  halves.reserve(planes.size());
  for (const OrientedPlane& plane : planes) halves.push_back(half_space(plane));
  return intersect(halves, context);
}

Solid make_polyhedron(std::span<const Vec3> points,
                      std::span<const std::vector<std::uint32_t>> faces,
                      const ImportOptions& options, const Context& context) {
  Mesh mesh;
  mesh.vertices.assign(points.begin(), points.end());
  for (std::size_t face = 0; face < faces.size(); ++face) {
    for (const std::uint32_t index : faces[face]) {
      if (index < points.size()) continue;
      throw Error(ErrorCode::invalid_mesh, "face " + std::to_string(face) + " names point " +
                                               std::to_string(index) + ", but there are only " +
                                               std::to_string(points.size()));
    }
    triangulate_polygon(points, faces[face], mesh.triangles);
  }
  return Solid::from_mesh(mesh, options, context);
}

Region make_rectangle(const Vec2& min, const Vec2& max) {
  const bool wide = check_range(min.x, max.x, "a rectangle");
  if (!check_range(min.y, max.y, "a rectangle") || !wide) return {};
  return Region::from_outline({min, {max.x, min.y}, max, {min.x, max.y}});
}

Region make_circle(double radius, int segments) {
  require_length(radius, "the radius");
  require_segments(segments, 3, "the number of segments");
  if (radius == 0) return {};
  std::vector<Vec2> outline;
  for (const auto& [cos, sin] : unit_circle(segments)) {
    outline.push_back({radius * cos, radius * sin});
  }
  return Region::from_outline(outline);
}

}  // namespace cleave
