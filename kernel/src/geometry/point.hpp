// Points and boxes in doubles.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

#include "cleave/mesh.hpp"
#include "exact/algebra.hpp"
#include "runtime/index_table.hpp"

namespace cleave {

using Point = Triple<double>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// Added to error bounds to cover underflow, which loses at most 2^-1075 an operation.
inline constexpr double underflow_error = std::numeric_limits<double>::min();

// Coordinates stay below this, so that sums and differences of a few of them are finite.
inline constexpr double coordinate_limit = 1e300;

inline Point to_point(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Vec3 to_vec3(const Point& p) { return {p[0], p[1], p[2]}; }

inline int sign_of(double value) {
  return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

inline Point absolute(const Point& p) { return {std::abs(p[0]), std::abs(p[1]), std::abs(p[2])}; }
inline double sum_norm(const Point& p) { return std::abs(p[0]) + std::abs(p[1]) + std::abs(p[2]); }
inline double max_norm(const Point& p) {
  return std::max(std::max(std::abs(p[0]), std::abs(p[1])), std::abs(p[2]));
}

// The axis of the component that is largest in magnitude.
inline int dominant_axis(const Point& p) {
  const Point size = absolute(p);
  return size[0] >= size[1] && size[0] >= size[2] ? 0 : size[1] >= size[2] ? 1 : 2;
}

// Equal points hash alike: adding zero turns -0 into 0.
inline std::uint64_t hash_of(const Point& p) {
  std::uint64_t hash = 0;
  for (const double c : p) hash = mix_hash(hash, std::bit_cast<std::uint64_t>(c + 0.0));
  return hash;
}

struct Box {
  Point low, high;

  static constexpr Box nothing() {
    return {{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};
  }
  static constexpr Box everything() { return {nothing().high, nothing().low}; }

  void include(const Box& other) {
    for (int k = 0; k < 3; ++k) {
      low[k] = std::min(low[k], other.low[k]);
      high[k] = std::max(high[k], other.high[k]);
    }
  }
  void include(const Point& p) { include(Box{p, p}); }

  [[nodiscard]] Box clipped_to(const Box& other) const {
    Box result;
    for (int k = 0; k < 3; ++k) {
      result.low[k] = std::max(low[k], other.low[k]);
      result.high[k] = std::min(high[k], other.high[k]);
    }
    return result;
  }

  [[nodiscard]] bool is_empty() const {
    return low[0] > high[0] || low[1] > high[1] || low[2] > high[2];
  }
  friend bool operator==(const Box&, const Box&) = default;

  [[nodiscard]] Point size() const { return high - low; }
  [[nodiscard]] Point centre() const { return scaled(low + high, 0.5); }
};

// Whether two closed boxes have a point in common. It takes no branch.
inline bool overlap(const Box& a, const Box& b) {
  const Point gap = a.clipped_to(b).size();
  return std::min(std::min(gap[0], gap[1]), gap[2]) >= 0;
}

inline std::span<const std::uint32_t> indices_of(std::span<const Triangle> triangles) {
  return {reinterpret_cast<const std::uint32_t*>(triangles.data()), 3 * triangles.size()};
}

}  // namespace cleave
