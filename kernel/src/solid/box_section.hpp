// Bounded faces for planes, which have no end.
#pragma once

#include "geometry/polygon.hpp"

namespace cleave {

// The six planes of a box. All face up their axes.
class BoxWalls {
 public:
  explicit BoxWalls(const Box& box);

  [[nodiscard]] const Plane& wall(int axis, bool high) const { return *walls_[axis][high ? 1 : 0]; }

  // The part of `plane` that the box shades along the plane's dominant axis.
  Polygon shadow_on(const Plane& plane, Arena& arena) const;

 private:
  Triple<std::array<Ref<Plane>, 2>> walls_;
};

}  // namespace cleave
