#pragma once

#include "cleave/oriented_plane.hpp"
#include "geometry/plane.hpp"

namespace cleave {

struct PlaneAccess {
  // The kernel's form of `plane`, with a new id.
  static Ref<Plane> plane(const OrientedPlane& plane);
};

// Plane(axis, value) with an id, so that it can carry faces.
inline Ref<Plane> face_plane_across(int axis, double value) {
  return Ref<Plane>::make(Plane(axis, value).points(), nullptr, new_plane_ids(1));
}

}  // namespace cleave
