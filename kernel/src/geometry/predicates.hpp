// Exact predicates on vertices and planes. Each returns a sign, -1, 0 or 1, and goes through the
// same stages: a filter, then what is known by construction, then exact arithmetic.
#pragma once

#include "geometry/construction.hpp"

namespace cleave {

// The last stage of each predicate, on its own.
int side_dyadic(const Vertex& vertex, const Plane& plane);
int compare_dyadic(const Vertex& a, const Vertex& b, int axis);
int turn_dyadic(const Vertex& a, const Vertex& b, const Vertex& c, int axis);

// All that follows the filter.
int side_unfiltered(const Vertex& vertex, const Plane& plane);
int compare_unfiltered(const Vertex& a, const Vertex& b, int axis);
int turn_unfiltered(const Vertex& a, const Vertex& b, const Vertex& c, int axis);
bool collinear_unfiltered(const Vertex& a, const Vertex& b, const Vertex& c);

// Exact, and quick for vertices that are likely to be.
bool same_point(const Vertex& a, const Vertex& b);

// Whether `vertex` lies on `line`. Both must lie in one plane that is not parallel to `axis`.
bool lies_on(const Vertex& vertex, Line line, int axis);

// Positive in front of the plane.
inline int side(const Vertex& vertex, const Plane& plane) {
  const int sign = plane.estimate().height(vertex).certain_sign();
  return sign != 0 ? sign : side_unfiltered(vertex, plane);
}

// The sign of a[axis] - b[axis].
inline int compare(const Vertex& a, const Vertex& b, int axis) {
  const double error = a.error_along(axis) + b.error_along(axis);
  const int sign = Bounded{a.at[axis] - b.at[axis], error}.certain_sign();
  return sign != 0 || error == 0 ? sign : compare_unfiltered(a, b, axis);
}

// The sign of vertex[axis] - value, where `value` may be infinite.
inline int compare(const Vertex& vertex, int axis, double value) {
  const double error = vertex.error_along(axis);
  const int sign = Bounded{vertex.at[axis] - value, error}.certain_sign();
  if (sign != 0 || error == 0) return sign;
  return compare_unfiltered(vertex, Vertex::exact({value, value, value}), axis);
}

// By x, then y, then z.
inline int compare(const Vertex& a, const Vertex& b) {
  for (int axis = 0; axis < 3; ++axis) {
    if (const int order = compare(a, b, axis); order != 0) return order;
  }
  return 0;
}

// Orders the points of a plane by u + shear v, and then by v. Regular parts have many points with
// one u, and each such tie would need exact arithmetic; along this slant almost none are level.
inline constexpr double shear = 0.2360679774997897;
int compare_slanted(const Vertex& a, const Vertex& b, int u, int v);

// u + shear v, so that compare_slanted() is needed only where two of these overlap.
inline Bounded slanted(const Vertex& p, int u, int v) {
  const double rounding = 0x1p-50 * (std::abs(p.at[u]) + std::abs(p.at[v])) + underflow_error;
  return {p.at[u] + shear * p.at[v], 1.5 * p.error + rounding};
}

// Positive if the points turn counter-clockwise as seen from the far end of `axis`.
inline int turn(const Vertex& a, const Vertex& b, const Vertex& c, int axis) {
  const int sign = turn_filtered(a, b, c, axis);
  return sign != 0 ? sign : turn_unfiltered(a, b, c, axis);
}

inline bool collinear(const Vertex& a, const Vertex& b, const Vertex& c) {
  for (int axis = 0; axis < 3; ++axis) {
    if (turn_filtered(a, b, c, axis) != 0) return false;
  }
  return collinear_unfiltered(a, b, c);
}

// An axis along which two distinct vertices differ, and about most.
inline int separating_axis(const Vertex& a, const Vertex& b) {
  int axis = dominant_axis(b.at - a.at);
  for (int tries = 0; tries < 2 && compare(a, b, axis) == 0; ++tries) axis = next_axis(axis);
  return axis;
}

}  // namespace cleave
