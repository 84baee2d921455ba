// Quick tests in floats that only ever rule contact out. Coordinates are at most 1/2 in magnitude,
// and within 2^-25 of the truth.
#pragma once

#include "geometry/lanes.hpp"

namespace cleave {

using FloatTriangle = Triple<Lanes>;

struct FloatBox {
  Lanes low, high;

  static FloatBox around(const FloatTriangle& corners) {
    const auto& [a, b, c] = corners;
    constexpr float margin = 0x1p-23F;
    return {lesser(lesser(a, b), c) - margin, greater(greater(a, b), c) + margin};
  }

  [[nodiscard]] FloatBox widened(float margin) const { return {low - margin, high + margin}; }

  void include(const FloatBox& other) {
    low = lesser(low, other.low);
    high = greater(high, other.high);
  }

  [[nodiscard]] bool meets(const FloatBox& other) const {
    return !any_lane((low > other.high) | (other.low > high));
  }

  [[nodiscard]] float girth() const {
    const Lanes size = high - low;
    return size[0] + size[1] + size[2];
  }

  [[nodiscard]] float half_area() const {
    const Lanes size = high - low;
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
  }

  [[nodiscard]] Box in_doubles() const {
    return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
  }
};

// Four slabs around a triangle.
//
// Any directions are sound, since the bounds come from projecting the corners. A projection errs by
// under 5 * 2^-25 of the direction's sum norm, and a test compares two.
class TriangleSlabs {
 public:
  // One slab lies along the triangle's plane, and one square to that along each edge. They hold it
  // even if it
  // moves by `move` along each axis.
  explicit TriangleSlabs(const FloatTriangle& corners, float move = 0)
      : directions_(directions_of(corners)), range_(project(corners)) {
    const Lanes norms =
        magnitude(directions_[0]) + magnitude(directions_[1]) + magnitude(directions_[2]);
    const Lanes margin = norms * (0x1p-21F + move) + 1e-35F;
    range_ = {range_.low - margin, range_.high + margin};
  }

  [[nodiscard]] bool meets(const FloatBox& box) const {
    FloatBox range = {};
    for (int k = 0; k < 3; ++k) {
      const Lanes from = directions_[k] * box.low[k], to = directions_[k] * box.high[k];
      range = {range.low + lesser(from, to), range.high + greater(from, to)};
    }
    return range_.meets(range);
  }

  [[nodiscard]] bool meets(const FloatTriangle& other) const {
    return range_.meets(project(other));
  }

 private:
  static Triple<Lanes> directions_of(const FloatTriangle& p) {
    const Triple<Lanes> edges = side_by_side(p[1] - p[0], p[2] - p[1], p[0] - p[2], p[1] - p[0]);
    const auto next = [&](int k) { return shuffled<1, 2, 0, 1>(edges[k]); };
    const Triple<Lanes> normal = cross(edges, Triple<Lanes>{next(0), next(1), next(2)});
    const Triple<Lanes> across = cross(edges, normal);
    const auto both = [&](int k) {
      return __builtin_shufflevector(across[k], normal[k], 0, 1, 2, 7);
    };
    return {both(0), both(1), both(2)};
  }

  [[nodiscard]] FloatBox project(const FloatTriangle& p) const {
    const Lanes a = dot(directions_, p[0]), b = dot(directions_, p[1]), c = dot(directions_, p[2]);
    return {lesser(lesser(a, b), c), greater(greater(a, b), c)};
  }

  Triple<Lanes> directions_;  // By component: a direction is one lane of all three.
  FloatBox range_;
};

}  // namespace cleave
