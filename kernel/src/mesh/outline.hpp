#pragma once

#include <span>

#include "geometry/point.hpp"

namespace cleave {

// Decides whether closed loops, projected along an axis, bound a region without overlap.
class OutlineSweep {
 public:
  // One passage of a loop through a vertex.
  struct Turn {
    double u, v;  // The vertex's coordinates on the next and the last axis.
    std::uint32_t vertex, before, after;
  };

  explicit OutlineSweep(std::span<const Point> vertices) : vertices_(vertices) {}

  // True only if edges meet nowhere but at vertices shared by index, and the winding number is 0 or
  // `facing` everywhere. It may decline outlines that are too intricate. Sorts `turns`.
  bool is_simple(std::span<Turn> turns, int axis, int facing);

 private:
  struct Segment {
    std::uint32_t left, right;
    int heading;  // 1 if the loop runs from left to right, else -1.
  };

  bool pass(std::span<const Turn> turns);
  [[nodiscard]] int side(const Segment& segment, std::uint32_t vertex) const;

  std::span<const Point> vertices_;
  int axis_ = 0, facing_ = 0;
  Vector<Segment> crossed_;  // By the sweep line, from below.
  Vector<Segment> starting_;
};

}  // namespace cleave
