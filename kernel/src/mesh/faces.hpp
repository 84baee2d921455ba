// Small measures of triangles. Those in doubles only steer heuristics.
#pragma once

#include <span>

#include "geometry/point.hpp"

namespace cleave {

using Corners = Triple<Point>;
using FacePair = std::array<std::uint32_t, 2>;

// Stands for no face, vertex or set.
inline constexpr std::uint32_t no_index = UINT32_MAX;

// Triangles and their vertices, borrowed.
struct Faces {
  std::span<const Point> vertices;
  std::span<const Triangle> triangles;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(triangles.size()); }

  Corners operator[](std::size_t face) const {
    const auto [a, b, c] = triangles[face];
    return {vertices[a], vertices[b], vertices[c]};
  }
};

inline bool has_corner(const Triangle& triangle, std::uint32_t vertex) {
  return static_cast<int>(triangle[0] == vertex) + static_cast<int>(triangle[1] == vertex) +
             static_cast<int>(triangle[2] == vertex) !=
         0;
}

inline void reverse(Triangle& triangle) { std::swap(triangle[1], triangle[2]); }

inline Box box_around(std::span<const Point> points) {
  Box box = Box::nothing();
  for (const Point& p : points) box.include(p);
  return box;
}

inline Point centroid_of(const Corners& p) { return scaled(p[0] + p[1] + p[2], 1.0 / 3); }

// As long as twice the area.
inline Point normal_of(const Corners& p) { return cross(p[1] - p[0], p[2] - p[0]); }

// The vector at length 1, whatever its scale; zero stays zero.
inline Point unit_vector(const Point& v) {
  const double square = dot(v, v);
  if (square > 0x1p-900 && square < 0x1p900) return scaled(v, 1 / std::sqrt(square));
  const double size = max_norm(v);
  if (!(size > 0 && sum_norm(v) < infinity)) return {};
  const Point w = {v[0] / size, v[1] / size, v[2] / size};
  return scaled(w, 1 / std::sqrt(dot(w, w)));
}

inline Point unit_normal_of(const Corners& p) {
  const Point normal = unit_vector(normal_of(p));
  if (normal != Point{}) return normal;
  return unit_vector(cross(unit_vector(p[1] - p[0]), unit_vector(p[2] - p[0])));
}

// Clamped, so that sums of areas are positive, finite and can be sorted.
inline double area_of(const Corners& p) {
  const Point normal = normal_of(p);
  const double area = dot(normal, unit_vector(normal)) / 2;
  return area < 1e290 ? std::max(area, underflow_error) : 1e290;
}

}  // namespace cleave
