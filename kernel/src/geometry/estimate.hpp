// Approximate points and planes with error bounds, and the filters on them. A filter gives a sign
// only when it is certain, and 0 otherwise. Below, u is 2^-53. Overflow makes a bound infinite or
// NaN, and both comparisons with it then fail.
#pragma once

#include "geometry/point.hpp"

namespace cleave {

// Each coordinate of the true point is within `error` of `at`. An error that is not zero also
// covers the rounding of at - error and at + error.
struct PointEstimate {
  Point at;
  double error;

  [[nodiscard]] Box box() const {
    const Point reach = {error, error, error};
    return {at - reach, at + reach};
  }
};

struct Bounded {
  double value, error;

  [[nodiscard]] int certain_sign() const {
    return static_cast<int>(value > error) - static_cast<int>(value < -error);
  }
};

struct PlaneEstimate {
  // Each component is at most 1 in magnitude, and within `normal_error` of a positive multiple of
  // the true normal. That error includes `height_rounding`, and a Plane's is below 2^-32.
  Point normal;
  double normal_error;
  PointEstimate origin;

  static constexpr double height_rounding = 0x1p-50;

  // The bound on each component is that of turn_filtered(). It is large or NaN for a sliver, and
  // where squares of lengths overflow or underflow.
  static PlaneEstimate through(const PointEstimate& a, const PointEstimate& b,
                               const PointEstimate& c) {
    const Point u = b.at - a.at, v = c.at - a.at;
    const Point normal = cross(u, v), x = absolute(u), y = absolute(v);
    const double sizes = x[0] * (y[1] + y[2]) + x[1] * (y[0] + y[2]) + x[2] * (y[0] + y[1]);
    const double slack = a.error + b.error + c.error;
    const double error =
        0x1.4p-51 * sizes + 2.5 * slack * (sum_norm(u) + sum_norm(v) + slack) + underflow_error;
    const double scale = (1 - 0x1p-50) / max_norm(normal);
    return {scaled(normal, scale),
            scale > 0x1p-1000 ? error * scale + (0x1p-52 + height_rounding) : infinity, a};
  }

  // The signed distance of `p`, in units of the normal's length.
  [[nodiscard]] Bounded height(const PointEstimate& p) const {
    const Point offset = p.at - origin.at;
    return {dot(normal, offset),
            normal_error * sum_norm(offset) + (4 * (p.error + origin.error) + underflow_error)};
  }
};

// orient2d. Rounding costs under 4u of the products, and we allow 8u. Each difference is off by at
// most `slack`, which costs slack times the other factor and slack squared, in each product.
inline int turn_filtered(const PointEstimate& a, const PointEstimate& b, const PointEstimate& c,
                         int axis) {
  const int u = next_axis(axis), v = last_axis(axis);
  const double bu = b.at[u] - a.at[u], bv = b.at[v] - a.at[v];
  const double cu = c.at[u] - a.at[u], cv = c.at[v] - a.at[v];
  const double left = bu * cv, right = bv * cu, slack = a.error + b.error + c.error;
  const double reach = std::abs(bu) + std::abs(bv) + std::abs(cu) + std::abs(cv) + slack;
  const double error = 0x1p-50 * (std::abs(left) + std::abs(right)) + 2.5 * slack * reach;
  return Bounded{left - right, error + underflow_error}.certain_sign();
}

// orient3d. Each of the six terms is at most x y z, the product of the three largest differences,
// and is rounded at most eight times: 48u, and we allow 64u. Errors in the points are covered by
// the growth of that product when each factor grows by `slack`. The factor 8 comes first so that
// the bound overflows whenever a partial sum of the value does.
inline int handedness_filtered(const PointEstimate& a, const PointEstimate& b,
                               const PointEstimate& c, const PointEstimate& d) {
  const Point u = b.at - a.at, v = c.at - a.at, w = d.at - a.at;
  const double slack = a.error + b.error + c.error + d.error;
  const double x = max_norm(u) + slack, y = max_norm(v) + slack, z = max_norm(w) + slack;
  const double error = 0x1p-50 * (8 * x * y * z) + 7 * slack * (x * y + y * z + z * x);
  return Bounded{dot(cross(u, v), w), error + underflow_error * (1 + z)}.certain_sign();
}

}  // namespace cleave
