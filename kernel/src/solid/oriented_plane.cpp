#include "cleave/error.hpp"
#include "geometry/orientation.hpp"
#include "solid/plane_access.hpp"

namespace cleave {
namespace {

void check_range(const std::array<Vec3, 3>& data) {
  for (const Vec3& v : data) {
    if (std::ranges::all_of(to_point(v), [](double c) { return std::abs(c) < coordinate_limit; })) {
      continue;
    }
    throw Error(ErrorCode::invalid_argument,
                "the plane has a coordinate that is NaN, infinite or beyond 1e300", {.point = v});
  }
}

Point of_length_one(const Point& p) {
  const double length = std::hypot(p[0], p[1], p[2]);
  return {p[0] / length + 0.0, p[1] / length + 0.0, p[2] / length + 0.0};
}

}  // namespace

OrientedPlane OrientedPlane::through(const Vec3& a, const Vec3& b, const Vec3& c) {
  check_range({a, b, c});
  if (collinear(to_point(a), to_point(b), to_point(c))) {
    throw Error(ErrorCode::invalid_argument, "the plane's three points lie on a line",
                {.point = a});
  }
  return {{a, b, c}, false};
}

OrientedPlane OrientedPlane::with_normal(const Vec3& point, const Vec3& normal) {
  check_range({point, normal, {}});
  if (normal == Vec3{}) {
    throw Error(ErrorCode::invalid_argument, "the plane's normal is zero", {.point = point});
  }
  return {{point, normal, {}}, true};
}

OrientedPlane OrientedPlane::flipped() const {
  const auto& [a, b, c] = data_;
  return by_normal_ ? with_normal(a, {-b.x, -b.y, -b.z}) : through(a, c, b);
}

Affine OrientedPlane::frame() const {
  const Ref<Plane> plane = PlaneAccess::plane(*this);
  const Point z = of_length_one(by_normal_ ? to_point(data_[1]) : plane->estimate().normal);
  const bool level = plane->normal_sign(0) == 0 && plane->normal_sign(1) == 0;
  const Point x =
      level || (z[0] == 0 && z[1] == 0) ? Point{1, 0, 0} : of_length_one({-z[1], z[0], 0});
  const Point y = cross(z, x), origin = scaled(z, dot(z, to_point(data_[0])));
  Affine frame;
  for (int k = 0; k < 3; ++k) frame.rows[k] = {x[k], y[k] + 0.0, z[k], origin[k] + 0.0};
  return frame;
}

Ref<Plane> PlaneAccess::plane(const OrientedPlane& plane) {
  const Point origin = to_point(plane.data_[0]), second = to_point(plane.data_[1]);
  const PlaneId id = new_plane_ids(1);
  if (!plane.by_normal_) {
    return Ref<Plane>::make(std::array{origin, second, to_point(plane.data_[2])}, nullptr, id);
  }
  const Point& normal = second;
  const int axis = dominant_axis(normal), u = next_axis(axis), v = last_axis(axis);
  const bool across_axis = normal[u] == 0 && normal[v] == 0;
  std::array<Point, 3> points = (across_axis ? Plane(axis, origin[axis]) : Plane(2, 0)).points();
  if (normal[axis] < 0) std::swap(points[1], points[2]);
  if (across_axis) return Ref<Plane>::make(points, nullptr, id);
  // The first two columns are exactly across the normal, and their product is normal[axis] times
  // it.
  AffineRows<double> map = {};
  map[u][0] = map[v][1] = normal[axis];
  map[axis][0] = -normal[u];
  map[axis][1] = -normal[v];
  for (int k = 0; k < 3; ++k) {
    map[k][2] = normal[axis] < 0 ? -normal[k] : normal[k];
    map[k][3] = origin[k];
  }
  return Ref<Plane>::make(points, Ref<Placement>::make(map).get(), id);
}

}  // namespace cleave
