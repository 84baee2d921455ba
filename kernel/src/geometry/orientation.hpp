// Exact orientation of points given as doubles. Each predicate returns -1, 0 or 1.
#pragma once

#include <optional>

#include "geometry/point.hpp"

namespace cleave {

// The stages, in the order tried. Each of the first three may decline to answer.

// The products err by under 3u of themselves, with u = 2^-53, and their difference by u more; we
// allow 8u. Overflow makes the bound infinite or NaN, and both comparisons then fail.
inline std::optional<int> orient2d_filtered(const Point& a, const Point& b, const Point& c,
                                            int axis) {
  const int u = next_axis(axis), v = last_axis(axis);
  const double left = (b[u] - a[u]) * (c[v] - a[v]), right = (b[v] - a[v]) * (c[u] - a[u]);
  const double bound = 0x1p-50 * (std::abs(left) + std::abs(right)) + underflow_error;
  if (std::abs(left - right) > bound) return left > right ? 1 : -1;
  return std::nullopt;
}

// Each of the six terms is rounded at most eight times; we allow 16u. A product that underflows is
// then scaled by one component of `w`, which the last term covers.
inline std::optional<int> orient3d_filtered(const Point& a, const Point& b, const Point& c,
                                            const Point& d) {
  const Point u = b - a, v = c - a, w = d - a;
  const double value = dot(cross(u, v), w);
  const Point x = absolute(u), y = absolute(v), z = absolute(w);
  const Point sizes = {x[1] * y[2] + x[2] * y[1], x[2] * y[0] + x[0] * y[2],
                       x[0] * y[1] + x[1] * y[0]};
  const double bound = 0x1p-49 * dot(sizes, z) + underflow_error * (1 + z[0] + z[1] + z[2]);
  if (std::abs(value) > bound) return value > 0 ? 1 : -1;
  return std::nullopt;
}

// On fixed-width integers, if each axis's coordinates fit 125 bits at one common exponent.
std::optional<int> orient2d_integer(const Point& a, const Point& b, const Point& c, int axis);
std::optional<int> orient3d_integer(const Point& a, const Point& b, const Point& c, const Point& d);

int orient2d_dyadic(const Point& a, const Point& b, const Point& c, int axis);
int orient3d_dyadic(const Point& a, const Point& b, const Point& c, const Point& d);

// All that follows the filter: equal coordinates, then integers, then dyadic numbers.
int orient2d_unfiltered(const Point& a, const Point& b, const Point& c, int axis);
int orient3d_unfiltered(const Point& a, const Point& b, const Point& c, const Point& d);

// The sign of component `axis` of (b - a) x (c - a): positive if the points turn counter-clockwise
// as seen from the far end of that axis.
inline int orient2d(const Point& a, const Point& b, const Point& c, int axis) {
  const std::optional<int> sign = orient2d_filtered(a, b, c, axis);
  return sign ? *sign : orient2d_unfiltered(a, b, c, axis);
}

// Positive if `d` is in front of the triangle a, b, c: on the side from which it turns
// counter-clockwise.
inline int orient3d(const Point& a, const Point& b, const Point& c, const Point& d) {
  const std::optional<int> sign = orient3d_filtered(a, b, c, d);
  return sign ? *sign : orient3d_unfiltered(a, b, c, d);
}

inline bool collinear(const Point& a, const Point& b, const Point& c) {
  if (orient2d_filtered(a, b, c, 2) || orient2d_filtered(a, b, c, 0) ||
      orient2d_filtered(a, b, c, 1)) {
    return false;
  }
  return orient2d_unfiltered(a, b, c, 0) == 0 && orient2d_unfiltered(a, b, c, 1) == 0 &&
         orient2d_unfiltered(a, b, c, 2) == 0;
}

}  // namespace cleave
