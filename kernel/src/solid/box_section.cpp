#include "solid/box_section.hpp"

#include "solid/plane_access.hpp"

namespace cleave {

BoxWalls::BoxWalls(const Box& box) {
  for (int k = 0; k < 3; ++k) {
    walls_[k] = {face_plane_across(k, box.low[k]), face_plane_across(k, box.high[k])};
  }
}

Polygon BoxWalls::shadow_on(const Plane& plane, Arena& arena) const {
  const int axis = plane.dominant_axis();
  int u = next_axis(axis), v = last_axis(axis);
  if (plane.normal_sign(axis) < 0) std::swap(u, v);
  const std::array around = {&wall(v, false), &wall(u, true), &wall(v, true), &wall(u, false)};
  auto* const corners = arena.array<Corner>(4);
  for (std::size_t i = 0; i < 4; ++i) {
    const Line line = Line::cut(*around[i]);
    corners[i] = {arena.copy(Vertex::crossing(plane, line, *around[(i + 3) % 4])), line};
  }
  return {&plane, {corners, 4}};
}

}  // namespace cleave
