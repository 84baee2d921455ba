// Points and rays against a solid: see Solid::classify() and Solid::raycast().
#pragma once

#include <cstdint>

#include "cleave/mesh.hpp"

namespace cleave {

enum class Location : std::uint8_t { outside, inside, boundary };

/// The points origin + t * direction for t >= 0. The direction may have any length but zero.
struct Ray {
  Vec3 origin, direction;
};

struct RayHit {
  double distance;  ///< From the ray's origin to `point`, in floating point.
  Vec3 point;       ///< The exact point, with each coordinate rounded to the nearest double.
  Vec3 normal;      ///< The face's, of length 1 and pointing out of the solid.
  FaceOrigin face;  ///< The input triangle that the face is, or is a piece of.
  bool enters;      ///< Whether the ray runs against `normal`, and so meets the face from outside.
};

}  // namespace cleave
