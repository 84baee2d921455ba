// Turned axes, in which boxes fit triangles more closely. All of it is approximate, and padded.
#pragma once

#include "mesh/faces.hpp"

namespace cleave {

// Three axes, orthonormal to within a few roundings.
struct Frame {
  Triple<Point> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  // The first axis is along `first`, and the second as near to `second` as it can be.
  static Frame towards(const Point& first, const Point& second);

  // The first axis is along the triangle's longest edge, and the second along its normal.
  static Frame of_triangle(const Corners& triangle);

  // The frame in which a sample of the faces lies most squarely: a turned part's own axes.
  static Frame of_part(const Faces& faces);

  Point operator()(const Point& p) const {
    return {dot(axes[0], p), dot(axes[1], p), dot(axes[2], p)};
  }
};

// A box in a frame's coordinates, around points whose own coordinates are at most 1.
struct TurnedBox {
  Frame frame;
  Box box = Box::nothing();

  void include(const Corners& triangle) {
    for (const Point& corner : triangle) box.include(frame(corner));
  }
};

// True only if the boxes are further apart than all rounding in their making can explain.
bool are_apart(const TurnedBox& a, const TurnedBox& b);

}  // namespace cleave
