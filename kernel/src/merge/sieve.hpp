// Two quick filters for the pairs of faces in a contested cell. Each lets through every pair that
// touches, and few others.
#pragma once

#include "bsp/face.hpp"

namespace cleave {

// Packs a box into one word of six ten-bit fields, so that one subtraction compares two boxes. The
// map to the grid is monotone, so boxes that overlap still do.
class BoxGrid {
 public:
  explicit BoxGrid(const Box& region) : origin_(region.low) {
    for (int k = 0; k < 3; ++k) {
      scale_[k] = std::min(top / (region.high[k] - region.low[k]), coordinate_limit);
    }
  }

  // A box of operand 0 is packed as (high, top - low), and one of operand 1 as (low, top - high).
  [[nodiscard]] std::uint64_t pack(const Box& box, int operand) const {
    const Point& first = operand == 0 ? box.high : box.low;
    const Point& second = operand == 0 ? box.low : box.high;
    std::uint64_t word = 0;
    for (int k = 0; k < 3; ++k) word = word << 20 | step(first, k) << 10 | (top - step(second, k));
    return operand == 0 ? word | guards : word;
  }

  static bool overlap(std::uint64_t first, std::uint64_t second) {
    return ((first - second) & guards) == guards;
  }

 private:
  static constexpr int top = 511;
  static constexpr std::uint64_t guards = 0x0802008020080200;

  [[nodiscard]] std::uint64_t step(const Point& p, int k) const {
    const double position = std::min(std::max((p[k] - origin_[k]) * scale_[k], 0.0), 1.0 * top);
    return static_cast<std::uint32_t>(static_cast<int>(position));
  }

  Point origin_, scale_;
};

// A face's corners and plane in floats, about the centre of a cell and in units of its size. Long
// thin faces fill a cell with their boxes, but mostly lie on one side of each other's planes.
class FloatFace {
 public:
  FloatFace(Face face, const Point& centre, double scale) {
    std::size_t count = 0;
    double reach = 0, error = 0;
    std::array<PointEstimate, 3> first = {};
    face.for_each_corner([&](const PointEstimate& corner) {
      const Point p = scaled(corner.at - centre, scale);
      // Each corner also fills the lanes after it.
      const Int4 later = Int4{0, 1, 2, 3} >= static_cast<int>(count % 4);
      for (int k = 0; k < 3; ++k) {
        Float4& lanes = corners_[count / 4 % 2][k];
        lanes = count % 4 == 0 ? Float4{} + narrow(p[k]) : later ? Float4{} + narrow(p[k]) : lanes;
      }
      if (count < 3) first[count] = corner;
      ++count;
      reach = std::max(reach, sum_norm(p));
      error = std::max(error, corner.error);
    });
    if (count <= 4) corners_[1] = corners_[0];
    const PlaneEstimate plane = face.is_fragment()
                                    ? face.fragment().polygon().support->estimate()
                                    : PlaneEstimate::through(first[0], first[1], first[2]);
    const PointEstimate& origin = first[0];
    for (int k = 0; k < 3; ++k) normal_[k] = narrow(plane.normal[k]);
    offset_ = narrow(-dot(plane.normal, scaled(origin.at - centre, scale)));
    relative_error_ = narrow(plane.normal_error + 0x1p-20);
    reach_ = narrow(reach);
    slack_ = narrow(count <= 8 && reach < 1e30 ? 4 * error * scale + 1e-30 : infinity);
  }

  // Whether either face is certainly all on one side of the other's plane.
  friend bool certainly_apart(const FloatFace& a, const FloatFace& b) {
    return static_cast<bool>(a.clears(b) | b.clears(a));
  }

 private:
  using Float4 = float __attribute__((vector_size(16)));
  using Int4 = std::int32_t __attribute__((vector_size(16)));

  // Overflow gives an infinity, which makes every later comparison fail.
  static float narrow(double value) {
    static_assert(std::numeric_limits<float>::is_iec559);
    return static_cast<float>(value);
  }

  // The bound is that of PlaneEstimate::height(). Each term is rounded to a float at most six
  // times, by 2^-24 each, and relative_error_ allows for sixteen.
  [[nodiscard]] int clears(const FloatFace& other) const {
    const float error = relative_error_ * (reach_ + other.reach_) + (slack_ + other.slack_);
    const auto heights = [&](const Triple<Float4>& p) {
      return (p[0] * normal_[0] + p[1] * normal_[1]) + (p[2] * normal_[2] + offset_);
    };
    const Float4 first = heights(other.corners_[0]), second = heights(other.corners_[1]);
    const Int4 signs =
        ((first > error) & (second > error) & 1) | ((first < -error) & (second < -error) & 2);
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(signs);
    const std::uint64_t both = halves[0] & halves[1];
    return (both & both >> 32) != 0 ? 1 : 0;
  }

  std::array<Triple<Float4>, 2> corners_;
  Triple<float> normal_;
  float offset_, relative_error_, reach_, slack_;
};

}  // namespace cleave
