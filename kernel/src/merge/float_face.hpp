#pragma once

#include "bsp/face.hpp"

namespace cleave {

// A face's corners and plane in floats, about the centre of a cell and in units of its size. Long
// thin faces fill a cell with their boxes, but mostly lie on one side of each other's planes,
// and this finds that out for four corners at once.
class FloatFace {
 public:
  FloatFace(Face face, const Point& centre, double scale) {
    if (face.is_fragment()) {
      const Polygon polygon = face.fragment().polygon();
      const auto corner = [&](std::size_t i) -> const PointEstimate& {
        return polygon[std::min(i, polygon.size() - 1)];
      };
      fill(0, {&corner(0), &corner(1), &corner(2), &corner(3)}, centre, scale);
      if (polygon.size() > 4)
        fill(1, {&corner(4), &corner(5), &corner(6), &corner(7)}, centre, scale);
      if (polygon.size() > 8) slack_ = std::numeric_limits<float>::infinity();
      set_plane(polygon.support->estimate());
    } else {
      const Source& source = face.triangle().source();
      const auto corner = [&](int i) {
        return PointEstimate{source.positions()[face.triangle().corners[i]], source.error()};
      };
      const PointEstimate a = corner(0), b = corner(1), c = corner(2);
      fill(0, {&a, &b, &c, &c}, centre, scale);
      set_plane(PlaneEstimate::through(a, b, c));
    }
  }

  // Whether either face is certainly all on one side of the other's plane.
  friend bool certainly_apart(const FloatFace& a, const FloatFace& b) {
    const auto clears = [](Int4 first, Int4 second) {
      const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(first & second);
      const std::uint64_t both = halves[0] & halves[1];
      return both & both >> 32;
    };
    return (clears(a.sides(b, 0), a.sides(b, 1)) | clears(b.sides(a, 0), b.sides(a, 1))) != 0;
  }

  // Whether each face certainly has corners on both sides of the other's plane.
  friend bool certainly_straddle(const FloatFace& a, const FloatFace& b) {
    const auto seen = [](Int4 lanes) { return lanes[0] | lanes[1] | lanes[2] | lanes[3]; };
    return (seen(a.sides(b, 0) | a.sides(b, 1)) & seen(b.sides(a, 0) | b.sides(a, 1))) == 3;
  }

 private:
  using Float4 = float __attribute__((vector_size(16)));
  using Int4 = std::int32_t __attribute__((vector_size(16)));

  // Overflow gives an infinity, which makes every later comparison fail.
  static float narrow(double value) {
    static_assert(std::numeric_limits<float>::is_iec559);
    return static_cast<float>(value);
  }

  // Sets four corners, and also the four after them if there are any.
  void fill(int block, const std::array<const PointEstimate*, 4>& corners, const Point& centre,
            double scale) {
    Float4 norms = {};
    for (int k = 0; k < 3; ++k) {
      const auto lane = [&](int i) { return narrow((corners[i]->at[k] - centre[k]) * scale); };
      const Float4 lanes = {lane(0), lane(1), lane(2), lane(3)};
      corners_[block][k] = corners_[1][k] = lanes;
      norms += lanes < 0 ? -lanes : lanes;
    }
    const double error =
        corners[0]->error + corners[1]->error + corners[2]->error + corners[3]->error;
    reach_ = std::max(std::max(reach_, norms[0]), std::max(std::max(norms[1], norms[2]), norms[3]));
    slack_ +=
        reach_ < 1e30F ? narrow(4 * error * scale + 1e-30) : std::numeric_limits<float>::infinity();
  }

  void set_plane(const PlaneEstimate& plane) {
    for (int k = 0; k < 3; ++k) normal_[k] = narrow(plane.normal[k]);
    const Triple<Float4>& p = corners_[0];
    offset_ = -(normal_[0] * p[0][0] + normal_[1] * p[1][0] + normal_[2] * p[2][0]);
    relative_error_ = narrow(plane.normal_error + 0x1p-20);
  }

  // For four corners of `other`: 1 if certainly in front, 2 if certainly behind, and else 0. The
  // bound is that of PlaneEstimate::height(). Each term is rounded to a float at most eight times,
  // by 2^-24 each, and relative_error_ allows for sixteen.
  [[nodiscard]] Int4 sides(const FloatFace& other, int block) const {
    const float error = relative_error_ * (reach_ + other.reach_) + (slack_ + other.slack_);
    const Triple<Float4>& p = other.corners_[block];
    const Float4 heights = (p[0] * normal_[0] + p[1] * normal_[1]) + (p[2] * normal_[2] + offset_);
    return ((heights > error) & 1) | ((heights < -error) & 2);
  }

  std::array<Triple<Float4>, 2> corners_;
  Triple<float> normal_;
  float offset_, relative_error_, reach_ = 0, slack_ = 0;
};

}  // namespace cleave
