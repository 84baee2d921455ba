#pragma once

#include <array>

#include "cleave/mesh.hpp"

namespace cleave {

/// The map that takes p to (rows[0] . q, rows[1] . q, rows[2] . q), where q is (p.x, p.y, p.z, 1).
struct Affine {
  std::array<std::array<double, 4>, 3> rows = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

  [[nodiscard]] static Affine translation(const Vec3& shift);

  /// About the origin. A negative factor mirrors.
  [[nodiscard]] static Affine scaling(const Vec3& factors);

  /// Turns about the x, then the y, then the z axis, each counter-clockwise as seen from its far
  /// end. Quarter turns are exact; at other angles the entries are rounded.
  [[nodiscard]] static Affine rotation(const Vec3& degrees);

  /// Turns about the line through the origin along `axis`. Quarter turns about a coordinate axis
  /// are exact. Throws ErrorCode::invalid_argument if `axis` is zero or not finite.
  [[nodiscard]] static Affine rotation(const Vec3& axis, double degrees);

  /// Reflects in the plane through the origin with this normal. It is exact if the normal is along
  /// an axis or the diagonal of two. Throws as rotation() does.
  [[nodiscard]] static Affine mirror(const Vec3& normal);

  friend bool operator==(const Affine&, const Affine&) = default;
};

}  // namespace cleave
