#include "cleave/error.hpp"
#include "cleave/solid.hpp"
#include "geometry/point.hpp"
#include "model/angle.hpp"

namespace cleave {
namespace {

// With a largest component of 1, so that squares neither overflow nor vanish.
Point direction_of(const Vec3& vector, const std::string& role) {
  const Point p = to_point(vector);
  const double size = max_norm(p);
  if (size == 0 || !std::ranges::all_of(p, [](double c) { return std::isfinite(c); })) {
    throw Error(ErrorCode::invalid_argument, role + " is zero, NaN or infinite");
  }
  return {p[0] / size, p[1] / size, p[2] / size};
}

}  // namespace

Affine Affine::translation(const Vec3& shift) {
  return {{{{1, 0, 0, shift.x}, {0, 1, 0, shift.y}, {0, 0, 1, shift.z}}}};
}

Affine Affine::scaling(const Vec3& factors) {
  return {{{{factors.x, 0, 0, 0}, {0, factors.y, 0, 0}, {0, 0, factors.z, 0}}}};
}

Affine Affine::rotation(const Vec3& degrees) {
  Affine map;
  for (int axis = 0; axis < 3; ++axis) {
    const auto [cos, sin] = cos_sin_degrees(to_point(degrees)[axis]);
    auto &u = map.rows[next_axis(axis)], &v = map.rows[last_axis(axis)];
    for (int k = 0; k < 3; ++k) {
      const double turned = cos * u[k] - sin * v[k];
      v[k] = sin * u[k] + cos * v[k];
      u[k] = turned;
    }
  }
  return map;
}

// Rodrigues' formula, with the diagonal written so that a coordinate axis stays exactly in place.
Affine Affine::rotation(const Vec3& axis, double degrees) {
  const Point a = direction_of(axis, "the axis of the rotation");
  const double square = dot(a, a), length = std::sqrt(square);
  const auto [cos, sin] = cos_sin_degrees(degrees);
  Affine map;
  for (int i = 0; i < 3; ++i) {
    const int j = next_axis(i), k = last_axis(i);
    const double own = a[i] * a[i] / square, shared = a[i] * a[j] / square * (1 - cos);
    map.rows[i][i] = own + (1 - own) * cos;
    map.rows[i][j] = shared - a[k] / length * sin;
    map.rows[j][i] = shared + a[k] / length * sin;
  }
  return map;
}

Affine Affine::mirror(const Vec3& normal) {
  const Point n = direction_of(normal, "the normal of the mirror");
  Affine map;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) map.rows[i][j] -= 2 * n[i] * n[j] / dot(n, n);
  }
  return map;
}

Solid Solid::translated(const Vec3& shift) const { return transformed(Affine::translation(shift)); }
Solid Solid::rotated(const Vec3& degrees) const { return transformed(Affine::rotation(degrees)); }
Solid Solid::rotated(const Vec3& axis, double degrees) const {
  return transformed(Affine::rotation(axis, degrees));
}
Solid Solid::scaled(const Vec3& factors) const { return transformed(Affine::scaling(factors)); }
Solid Solid::scaled(double factor) const { return scaled({factor, factor, factor}); }
Solid Solid::mirrored(const Vec3& normal) const { return transformed(Affine::mirror(normal)); }

}  // namespace cleave
