// Quick tests in floats that only ever rule contact out. Coordinates are at most 1/2 in magnitude,
// and within 2^-25 of the truth.
#pragma once

#include <bit>

#include "geometry/point.hpp"

namespace cleave {

// Four floats that GCC and Clang handle at once on any processor. A point's last lane is 0.
using Lanes [[gnu::vector_size(16)]] = float;
using LaneMask [[gnu::vector_size(16)]] = std::int32_t;

inline Lanes to_lanes(const Point& p) {
  return Lanes{static_cast<float>(p[0]), static_cast<float>(p[1]), static_cast<float>(p[2]), 0};
}

inline Lanes lesser(Lanes a, Lanes b) { return a < b ? a : b; }
inline Lanes greater(Lanes a, Lanes b) { return a > b ? a : b; }

inline bool any_lane(LaneMask mask) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(mask);
  return (halves[0] | halves[1]) != 0;
}

struct FloatBox {
  Lanes low, high;

  static FloatBox around(Lanes a, Lanes b, Lanes c) {
    constexpr float margin = 0x1p-23F;
    return {lesser(lesser(a, b), c) - margin, greater(greater(a, b), c) + margin};
  }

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

// Four slabs around a triangle: one along its plane, and one square to that along each edge.
//
// Any four directions would be sound, since the bounds come from projecting the corners. With a sum
// norm of at most 1, a projection errs by under 5 * 2^-25, and a test compares two.
class TriangleSlabs {
 public:
  TriangleSlabs(Lanes a, Lanes b, Lanes c) {
    constexpr float margin = 0x1p-21F;
    const auto row = [&](int k) { return Lanes{b[k] - a[k], c[k] - b[k], a[k] - c[k], 0}; };
    const Lanes edges[3] = {row(0), row(1), row(2)};
    const Triple<float> normal = cross(Triple<float>{edges[0][0], edges[1][0], edges[2][0]},
                                       Triple<float>{edges[0][1], edges[1][1], edges[2][1]});
    Lanes norms = Lanes{} + 1e-30F;
    for (int k = 0; k < 3; ++k) {
      const int u = next_axis(k), v = last_axis(k);
      directions_[k] = edges[u] * normal[v] - edges[v] * normal[u] + Lanes{0, 0, 0, normal[k]};
      norms += greater(directions_[k], -directions_[k]);
    }
    const Lanes scale = 1 / norms;
    for (Lanes& component : directions_) component *= scale;
    const FloatBox range = FloatBox::around(project(a), project(b), project(c));
    range_ = {range.low - margin, range.high + margin};
  }

  [[nodiscard]] bool meets(const FloatBox& box) const {
    FloatBox range = {};
    for (int k = 0; k < 3; ++k) {
      const Lanes from = directions_[k] * box.low[k], to = directions_[k] * box.high[k];
      range = {range.low + lesser(from, to), range.high + greater(from, to)};
    }
    return range_.meets(range);
  }

  [[nodiscard]] bool meets(Lanes a, Lanes b, Lanes c) const {
    return range_.meets(FloatBox::around(project(a), project(b), project(c)));
  }

 private:
  [[nodiscard]] Lanes project(Lanes p) const {
    return directions_[0] * p[0] + directions_[1] * p[1] + directions_[2] * p[2];
  }

  Lanes directions_[3];  // By component: a direction is one lane of all three.
  FloatBox range_;
};

}  // namespace cleave
