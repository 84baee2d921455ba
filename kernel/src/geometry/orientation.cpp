#include "geometry/orientation.hpp"

#include <climits>

#include "exact/dyadic.hpp"
#include "exact/fixed_int.hpp"

namespace cleave {
namespace {

template <class Number>
int turn(const std::array<Triple<Number>, 3>& p, int axis) {
  return cross_along(p[1] - p[0], p[2] - p[0], axis).sign();
}

template <class Number>
int handedness(const std::array<Triple<Number>, 4>& p) {
  return dot(cross(p[1] - p[0], p[2] - p[0]), p[3] - p[0]).sign();
}

// Points as integers. Each axis has its own unit, which scales a determinant and keeps its sign.
template <std::size_t Count>
class IntegerPoints {
 public:
  explicit IntegerPoints(const std::array<Point, Count>& points) {
    for (int axis = 0; axis < 3; ++axis) {
      int lowest = INT_MAX, highest = INT_MIN;
      for (std::size_t i = 0; i < Count; ++i) {
        auto& part = parts_[i][axis] = decompose(points[i][axis]);
        if (part.mantissa == 0) continue;
        highest = std::max(highest, part.exponent + 53);
        const int zeros = std::countr_zero(static_cast<std::uint64_t>(part.mantissa));
        part = {part.mantissa >> zeros, part.exponent + zeros};
        lowest = std::min(lowest, part.exponent);
      }
      unit_[axis] = lowest;
      if (lowest < highest) bits_ = std::max(bits_, highest - lowest);
    }
  }

  // Evaluates `formula` at the narrowest width that holds the points. One limb leaves room for a
  // difference and for the sum in a cross product; so do two.
  template <class Formula>
  [[nodiscard]] std::optional<int> evaluate(const Formula& formula) const {
    if (bits_ <= 61) return formula(as<61>());
    if (bits_ <= 125) return formula(as<125>());
    return std::nullopt;
  }

 private:
  template <int Bits>
  [[nodiscard]] std::array<Triple<FixedInt<Bits>>, Count> as() const {
    std::array<Triple<FixedInt<Bits>>, Count> points;
    for (std::size_t i = 0; i < Count; ++i) {
      for (int axis = 0; axis < 3; ++axis) {
        const auto [mantissa, exponent] = parts_[i][axis];
        points[i][axis] =
            FixedInt<Bits>::shifted(mantissa, mantissa == 0 ? 0 : exponent - unit_[axis]);
      }
    }
    return points;
  }

  std::array<Triple<Scaled<std::int64_t>>, Count> parts_;
  Triple<int> unit_;
  int bits_ = 0;
};

Point flattened(const Point& p, int axis) { return {p[next_axis(axis)], p[last_axis(axis)], 0}; }

}  // namespace

std::optional<int> orient2d_integer(const Point& a, const Point& b, const Point& c, int axis) {
  return IntegerPoints<3>({flattened(a, axis), flattened(b, axis), flattened(c, axis)})
      .evaluate([](const auto& points) { return turn(points, 2); });
}

std::optional<int> orient3d_integer(const Point& a, const Point& b, const Point& c,
                                    const Point& d) {
  return IntegerPoints<4>({a, b, c, d}).evaluate([](const auto& p) { return handedness(p); });
}

int orient2d_dyadic(const Point& a, const Point& b, const Point& c, int axis) {
  return exactly([&]<class N>() { return turn<N>({lift<N>(a), lift<N>(b), lift<N>(c)}, axis); });
}

int orient3d_dyadic(const Point& a, const Point& b, const Point& c, const Point& d) {
  return exactly(
      [&]<class N>() { return handedness<N>({lift<N>(a), lift<N>(b), lift<N>(c), lift<N>(d)}); });
}

int orient2d_unfiltered(const Point& a, const Point& b, const Point& c, int axis) {
  const int u = next_axis(axis), v = last_axis(axis);
  const bool both_products_zero = (a[u] == b[u] || a[v] == c[v]) && (a[v] == b[v] || a[u] == c[u]);
  if (both_products_zero || (b[u] == c[u] && b[v] == c[v])) return 0;
  const std::optional<int> sign = orient2d_integer(a, b, c, axis);
  return sign ? *sign : orient2d_dyadic(a, b, c, axis);
}

int orient3d_unfiltered(const Point& a, const Point& b, const Point& c, const Point& d) {
  if (d == a || d == b || d == c) return 0;
  for (int k = 0; k < 3; ++k) {
    if (a[k] == b[k] && a[k] == c[k] && a[k] == d[k]) return 0;
  }
  const std::optional<int> sign = orient3d_integer(a, b, c, d);
  return sign ? *sign : orient3d_dyadic(a, b, c, d);
}

}  // namespace cleave
