// Polygons against the axis-aligned cells of a tree's upper levels.
//
// Each wall, and each point from which windings are counted, is shifted by E = (e, e^2, e^3) for an
// infinitesimal e > 0. Nothing then lies on a wall: a cell holds the points with low < x <= high,
// and no path along the axes meets an edge. The solids themselves are never moved.
#pragma once

#include "geometry/polygon.hpp"

namespace cleave {

// A plane across an axis.
struct Wall {
  int axis;
  double value;

  [[nodiscard]] bool divides(const Box& cell) const {
    return cell.low[axis] < value && value < cell.high[axis];
  }
  [[nodiscard]] Box below(Box cell) const {
    cell.high[axis] = std::min(cell.high[axis], value);
    return cell;
  }
  [[nodiscard]] Box above(Box cell) const {
    cell.low[axis] = std::max(cell.low[axis], value);
    return cell;
  }
};

inline bool holds(const Box& cell, const Box& box) {
  const Point above = box.low - cell.low, below = cell.high - box.high;
  const bool clears_low = std::min(std::min(above[0], above[1]), above[2]) > 0;
  const bool clears_high = std::min(std::min(below[0], below[1]), below[2]) >= 0;
  return (static_cast<int>(clears_low) & static_cast<int>(clears_high)) != 0;
}

inline bool holds(const Box& cell, const Point& p) { return holds(cell, Box{p, p}); }

inline bool holds(const Box& cell, const Vertex& vertex) {
  for (int k = 0; k < 3; ++k) {
    if (compare(vertex, k, cell.low[k]) <= 0 || compare(vertex, k, cell.high[k]) > 0) return false;
  }
  return true;
}

// A box that has all of `box` strictly inside.
inline Box padded(const Box& box) {
  const double margin =
      0.2309 * max_norm(box.size()) + 0x1p-50 * max_norm(box.low) + underflow_error;
  const Point reach = {margin, margin, margin};
  return {box.low - reach, box.high + reach};
}

// Whether some of `polygon`, which lies in `box`, is in `cell`.
bool meets(const Polygon& polygon, const Box& box, const Box& cell);

// The same from estimates of the corners: 1 if it certainly is, -1 if certainly not, and else 0.
int meets_filtered(std::span<const PointEstimate> corners, const Box& box, const Box& cell);

// The side of `plane` on which `point` + E lies; never 0.
int shifted_side(const Vertex& point, const Plane& plane);

// If the line along `axis` through `point` + E passes through `polygon`, the sign of the polygon's
// normal along that axis; otherwise 0.
int pierces(const Polygon& polygon, const Vertex& point, int axis);

}  // namespace cleave
