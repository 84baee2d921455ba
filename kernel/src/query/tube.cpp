#include "query/tube.hpp"

#include "solid/plane_access.hpp"

namespace cleave {

// Never freed, so that a region may be static too.
const Plane& tube_floor() {
  static const Plane* const plane = face_plane_across(2, 0).detach();
  return *plane;
}

const Plane& tube_ceiling() {
  static const Plane* const plane = face_plane_across(2, 1).detach();
  return *plane;
}

Vertex Strip::corner(Line line, const Plane& level) const {
  if (!line.is_edge() || line.plane().placement() != nullptr) {
    return Vertex::crossing(*support, line, level);
  }
  const Point& foot = line.plane().points()[line.index()];
  return Vertex::exact({foot[0], foot[1], level.offset()});
}

// Only upright and level planes ever split a side, so each piece is a rectangle. Those that reach
// the ceiling tell all.
Vector<Strip> strips_of(const Tree& tube) {
  Vector<Strip> strips;
  strips.reserve(tube.count());
  for_each_face(tube, [&](Face face) {
    const Polygon side = face.fragment().polygon();
    for (std::size_t i = 0; i < 4; ++i) {
      if (!identical(side.corners[i].line.plane(), tube_ceiling())) continue;
      strips.push_back({side.support, side.corners[(i + 1) % 4].line,
                        side.corners[(i + 3) % 4].line, face.flipped()});
    }
  });
  return strips;
}

void add_side(const Strip& strip, FaceBatch& faces, const Plane& floor, const Plane& ceiling) {
  const std::array vertices = {strip.corner(strip.right, ceiling),
                               strip.corner(strip.left, ceiling), strip.corner(strip.left, floor),
                               strip.corner(strip.right, floor)};
  const std::array<Corner, 4> corners = {{{vertices.data(), Line::cut(ceiling)},
                                          {&vertices[1], strip.left},
                                          {&vertices[2], Line::cut(floor)},
                                          {&vertices[3], strip.right}}};
  faces.add(Polygon{strip.support, corners}, strip.flipped);
}

}  // namespace cleave
