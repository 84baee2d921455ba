// Convex polygons with symbolic corners, and how a plane splits them.
#pragma once

#include <span>

#include "geometry/predicates.hpp"
#include "runtime/arena.hpp"

namespace cleave {

struct Corner {
  const Vertex* vertex;
  Line line;  // Of the edge to the next corner.
};

// A view of a strictly convex polygon that turns counter-clockwise as seen from the front of its
// support. It is empty if it has no corners.
struct Polygon {
  const Plane* support = nullptr;
  std::span<const Corner> corners;

  [[nodiscard]] std::size_t size() const { return corners.size(); }
  [[nodiscard]] bool empty() const { return corners.empty(); }
  [[nodiscard]] std::size_t after(std::size_t i) const { return i + 1 == size() ? 0 : i + 1; }
  const Vertex& operator[](std::size_t i) const { return *corners[i].vertex; }

  [[nodiscard]] Box box() const {
    Box box = Box::nothing();
    for (const Corner& corner : corners) box.include(corner.vertex->box());
    return box;
  }

  // A point strictly inside; see Vertex::inside().
  [[nodiscard]] Vertex inner_point(std::uint32_t attempt) const {
    return Vertex::inside((*this)[0], (*this)[size() / 3], (*this)[2 * size() / 3], attempt);
  }
};

// The triangle that defines a plane, as a polygon.
class PlaneTriangle {
 public:
  explicit PlaneTriangle(const Plane& plane)
      : vertices_{Vertex::corner(plane, 0), Vertex::corner(plane, 1), Vertex::corner(plane, 2)},
        corners_{{{vertices_.data(), Line::edge(plane, 0)},
                  {&vertices_[1], Line::edge(plane, 1)},
                  {&vertices_[2], Line::edge(plane, 2)}}} {}
  PlaneTriangle(const PlaneTriangle&) = delete;
  PlaneTriangle& operator=(const PlaneTriangle&) = delete;

  [[nodiscard]] Polygon polygon() const { return {&corners_[0].line.plane(), corners_}; }

 private:
  std::array<Vertex, 3> vertices_;
  std::array<Corner, 3> corners_;
};

// Where the corners of a polygon lie against a plane.
struct Sides {
  const std::int8_t* of_corner;
  int front = 0, back = 0, on = 0;  // How many lie on each.

  Sides(const Polygon& polygon, const Plane& plane, Arena& arena) {
    const std::span<const Corner> corners = polygon.corners;
    auto* const signs = arena.array<std::int8_t>(corners.size());
    const PlaneEstimate estimate = plane.estimate();
    int sum = 0, certain = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vertex& vertex = *corners[i].vertex;
      int sign = estimate.height(vertex).certain_sign();
      if (sign == 0) [[unlikely]]
        sign = side_unfiltered(vertex, plane);
      signs[i] = static_cast<std::int8_t>(sign);
      sum += sign;
      certain += sign & 1;
    }
    front = (certain + sum) / 2;
    back = certain - front;
    on = static_cast<int>(polygon.size()) - front - back;
    of_corner = signs;
  }

  [[nodiscard]] bool straddles() const { return front > 0 && back > 0; }
  [[nodiscard]] bool coplanar() const { return front == 0 && back == 0; }
  [[nodiscard]] bool apart() const { return on == 0 && !straddles(); }
};

struct Halves {
  Polygon front, back;
};

// Splits `polygon` by `plane`, whose `sides` are given, into parts that live in `arena`. A part
// with no area is empty; both are if the polygon lies in the plane.
//
// `known` are points of the polygon on the plane. One of them is used where it is the very point at
// which the plane crosses an edge, so that neighbouring faces define that point alike.
Halves split(const Polygon& polygon, const Plane& plane, const Sides& sides, Arena& arena,
             std::span<const Vertex* const> known = {});

inline Halves split(const Polygon& polygon, const Plane& plane, Arena& arena) {
  return split(polygon, plane, Sides(polygon, plane, arena), arena);
}

// What the four of a box's `walls`, low and high, that run along the plane's dominant axis cut out
// of the plane.
Polygon parallelogram(const Plane& plane, const std::array<Triple<const Plane*>, 2>& walls,
                      Arena& arena);

// A plane that meets that of `triangle` in just the line of edge `index`. Its defining triangle
// stands on that edge.
Ref<Plane> fence_on(const Plane& triangle, int index);

// 1 if two coplanar planes face the same way, else -1.
inline int facing(const Plane& a, const Plane& b) {
  const int axis = a.dominant_axis();
  return a.normal_sign(axis) * b.normal_sign(axis);
}

}  // namespace cleave
