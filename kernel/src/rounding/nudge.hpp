#pragma once

#include "mesh/faces.hpp"

namespace cleave {

// The shortest move of a point that changes its heights along up to three normals as asked.
class Nudge {
 public:
  // Returns false, and changes nothing, if the unit `normal` nearly depends on the earlier ones, or
  // if the move would be longer than `limit`.
  bool add(const Point& normal, double height, double limit = infinity) {
    constexpr double least_independence = 0.1;
    if (count_ == 3) return false;
    Point free = normal;
    for (int i = 0; i < count_; ++i) free = free - scaled(basis_[i], dot(basis_[i], normal));
    const double length = std::sqrt(dot(free, free));
    if (length < least_independence) return false;
    free = scaled(free, 1 / length);
    const Point move = move_ + scaled(free, (height - dot(normal, move_)) / length);
    if (!(dot(move, unit_vector(move)) <= limit)) return false;
    basis_[count_++] = free;
    move_ = move;
    return true;
  }

  [[nodiscard]] const Point& move() const { return move_; }

 private:
  std::array<Point, 3> basis_;
  int count_ = 0;
  Point move_ = {};
};

}  // namespace cleave
