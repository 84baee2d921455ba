// Exact winding numbers of closed sets of triangles, by a ray along x.
//
// The point is moved by (e, e^2, e^3) for an infinitely small e, so that it lies on no triangle and
// its ray meets no edge.
#pragma once

#include <optional>

#include "mesh/box_tree.hpp"
#include "mesh/faces.hpp"

namespace cleave {

// 1 if the ray from `point` leaves through the triangle's front, -1 if through its back, else 0.
int ray_crossing(const Corners& triangle, const Point& point);

// A point just off the middle of the triangle: in front if `side` is 1, behind if it is -1. It is
// rounded, so beside a very thin feature it may miss.
Point point_beside(const Corners& triangle, int side);

// Scans the triangles at first, and indexes them once that has cost as much as an index.
class WindingCounter {
 public:
  WindingCounter(const Faces& faces, std::span<const std::uint32_t> members, Job& job)
      : faces_(faces), members_(members), job_(job) {}

  int at(const Point& point);

 private:
  Faces faces_;
  std::span<const std::uint32_t> members_;
  Job& job_;
  std::size_t queries_ = 0;
  std::optional<BoxTree> tree_;
};

}  // namespace cleave
