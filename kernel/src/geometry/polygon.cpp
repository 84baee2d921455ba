#include "geometry/polygon.hpp"

namespace cleave {
namespace {

const Vertex* crossing(const Polygon& polygon, std::size_t edge, const Plane& plane, Arena& arena,
                       std::span<const Vertex* const> known) {
  const Line line = polygon.corners[edge].line;
  const int axis = polygon.support->dominant_axis();
  for (const Vertex* point : known) {
    const bool off_line =
        turn_filtered(polygon[edge], polygon[polygon.after(edge)], *point, axis) != 0;
    if (!off_line && lies_on(*point, line, axis)) return point;
  }
  return arena.copy(Vertex::crossing(*polygon.support, line, plane));
}

}  // namespace

Halves split(const Polygon& polygon, const Plane& plane, const Sides& sides, Arena& arena,
             std::span<const Vertex* const> known) {
  if (!sides.straddles()) {
    return {sides.front > 0 ? polygon : Polygon{}, sides.back > 0 ? polygon : Polygon{}};
  }
  const std::size_t front_size = sides.front + 2, back_size = sides.back + 2;
  auto* const front = arena.array<Corner>(front_size + back_size);
  Corner* const back = front + front_size;
  Corner *next_front = front, *next_back = back;
  const Line cut = Line::cut(plane);
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Corner& corner = polygon.corners[i];
    const std::int8_t here = sides.of_corner[i], there = sides.of_corner[polygon.after(i)];
    if (here != 0) *(here > 0 ? next_front : next_back)++ = corner;
    if (there == 0 || here == there) continue;
    // The outline passes from one half to the other. The half that it leaves goes on along the cut.
    const Vertex* point = here == 0 ? corner.vertex : crossing(polygon, i, plane, arena, known);
    *next_front++ = {point, there > 0 ? corner.line : cut};
    *next_back++ = {point, there < 0 ? corner.line : cut};
  }
  return {{polygon.support, {front, front_size}}, {polygon.support, {back, back_size}}};
}

Polygon parallelogram(const Plane& plane, const std::array<Triple<const Plane*>, 2>& walls,
                      Arena& arena) {
  const int w = plane.dominant_axis();
  int u = next_axis(w), v = last_axis(w);
  if (plane.normal_sign(w) < 0) std::swap(u, v);
  const std::array sides = {walls[0][v], walls[1][u], walls[1][v], walls[0][u]};
  auto* const corners = arena.array<Corner>(4);
  for (std::size_t i = 0; i < 4; ++i) {
    const Line line = Line::cut(*sides[i]);
    corners[i] = {arena.copy(Vertex::crossing(plane, line, *sides[(i + 3) % 4])), line};
  }
  return {&plane, {corners, 4}};
}

Ref<Plane> fence_on(const Plane& triangle, int index) {
  const auto& [a, b, c] = triangle.points();
  const int axis = Plane({a, b, c}, nullptr, PlaneId::none).dominant_axis();
  const Point &from = triangle.points()[index], &to = triangle.points()[next_axis(index)];
  Point top = from;
  top[axis] += max_norm(to - from) + 0x1p-20 * std::abs(from[axis]);
  return Ref<Plane>::make(std::array{from, to, top}, triangle.placement(), new_plane_ids(1));
}

}  // namespace cleave
