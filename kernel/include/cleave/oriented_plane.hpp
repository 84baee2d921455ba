#pragma once

#include <array>

#include "cleave/affine.hpp"
#include "cleave/mesh.hpp"

namespace cleave {

/// An exact plane with a front and a back.
///
/// Making one throws Error with ErrorCode::invalid_argument if the numbers define no plane, or one
/// of them is NaN or beyond 1e300.
class OrientedPlane {
 public:
  /// The plane through three points that turn counter-clockwise as seen from its front.
  [[nodiscard]] static OrientedPlane through(const Vec3& a, const Vec3& b, const Vec3& c);

  /// The plane through `point` whose front lies towards `normal`, which may have any length.
  [[nodiscard]] static OrientedPlane with_normal(const Vec3& point, const Vec3& normal);

  /// The same points, with front and back exchanged.
  [[nodiscard]] OrientedPlane flipped() const;

  /// The rigid map, in floating point, that takes z = 0 to this plane and +z to its front. It puts
  /// a slice back into space. Its origin is the plane's point nearest to (0, 0, 0). Its x axis is
  /// level, with its y axis pointing upwards; in a level plane, the x axis is that of space.
  [[nodiscard]] Affine frame() const;

 private:
  friend struct PlaneAccess;
  OrientedPlane(const std::array<Vec3, 3>& data, bool by_normal)
      : data_(data), by_normal_(by_normal) {}

  std::array<Vec3, 3> data_;  // Three points; or a point and a normal.
  bool by_normal_;
};

}  // namespace cleave
