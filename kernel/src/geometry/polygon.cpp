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

}  // namespace cleave
