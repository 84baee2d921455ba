#include "cleave/error.hpp"
#include "cleave/modelling.hpp"
#include "geometry/point.hpp"
#include "model/shell.hpp"

namespace cleave {
namespace {

Point factors_for(const Point& now, const Point& wanted, const std::array<bool, 3>& follows) {
  Point factors;
  for (int k = 0; k < 3; ++k) {
    require_length(wanted[k], "the size");
    factors[k] = wanted[k] > 0 && now[k] > 0 ? wanted[k] / now[k] : 1;
  }
  const double lead = factors[dominant_axis(wanted)];
  for (int k = 0; k < 3; ++k) {
    if (wanted[k] == 0 && follows[k]) factors[k] = lead;
  }
  return factors;
}

}  // namespace

Solid resized(const Solid& solid, const Vec3& size, std::array<bool, 3> follows) {
  if (!solid.is_bounded()) throw Error(ErrorCode::unbounded, "an unbounded solid has no size");
  const auto [min, max] = solid.bounds();
  return solid.scaled(to_vec3(factors_for(to_point(max) - to_point(min), to_point(size), follows)));
}

Region resized(const Region& region, const Vec2& size, std::array<bool, 2> follows) {
  const auto [min, max] = region.bounds();
  const Point factors = factors_for({max.x - min.x, max.y - min.y, 0}, {size.x, size.y, 0},
                                    {follows[0], follows[1], false});
  return region.transformed({{{{factors[0], 0, 0}, {0, factors[1], 0}}}});
}

}  // namespace cleave
