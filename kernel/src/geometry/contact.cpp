// Polygons in different planes can meet only on the line that the planes share. Each has a chord on
// that line, and they meet where the chords overlap.
#include "geometry/contact.hpp"

namespace cleave {
namespace {

// The layers of a plane into which a polygon reaches from a chord of positive length.
Layers layers_reached(const Sides& sides) {
  if (sides.straddles()) return both_layers;
  return sides.on != 2 ? no_layer : sides.front > 0 ? front_layer : back_layer;
}

// The edges on which a straddling polygon goes down through the plane and comes up again, each as
// a corner that is not behind it and one that is.
struct ChordEdges {
  std::array<const Vertex*, 2> down = {}, up = {};

  ChordEdges(const Polygon& polygon, const Sides& sides) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const std::size_t j = polygon.after(i);
      const bool here = sides.of_corner[i] < 0, there = sides.of_corner[j] < 0;
      if (there && !here) down = {&polygon[i], &polygon[j]};
      if (here && !there) up = {&polygon[j], &polygon[i]};
    }
  }
};

// The order of two chord ends is the handedness of their edges (Guigue and Devillers, 2003).
bool chords_certainly_apart(const ChordEdges& a, const ChordEdges& b) {
  return handedness_filtered(*a.down[0], *a.down[1], *b.down[0], *b.down[1]) > 0 ||
         handedness_filtered(*a.up[0], *a.up[1], *b.up[0], *b.up[1]) < 0;
}

std::array<Vertex, 2> chord(const Polygon& polygon, const Plane& plane, const Sides& sides) {
  std::array<Vertex, 2> ends;
  std::size_t found = 0;
  for (std::size_t i = 0; found < 2; ++i) {
    if (sides.of_corner[i] == 0) {
      ends[found++] = polygon[i];
    } else if (sides.of_corner[i] == -sides.of_corner[polygon.after(i)]) {
      ends[found++] = Vertex::crossing(*polygon.support, polygon.corners[i].line, plane);
    }
  }
  return ends;
}

}  // namespace

bool same_corners(const Polygon& a, const Polygon& b) {
  return a.size() == b.size() && std::ranges::all_of(a.corners, [&](const Corner& own) {
           return std::ranges::any_of(b.corners, [&](const Corner& other) {
             return own.vertex->at == other.vertex->at && identical(*own.vertex, *other.vertex);
           });
         });
}

Contact contact_between(const Polygon& a, const Polygon& b, Arena& scratch) {
  if (a.support->axis() != no_axis && a.support->axis() == b.support->axis()) {
    return a.support->offset() == b.support->offset() ? Contact::touching : Contact::apart;
  }
  const Sides b_sides(b, *a.support, scratch);
  if (b_sides.apart()) return Contact::apart;
  if (b_sides.coplanar()) return Contact::touching;
  const Sides a_sides(a, *b.support, scratch);
  if (a_sides.apart()) return Contact::apart;
  if (a_sides.straddles() && b_sides.straddles()) {
    return chords_certainly_apart({a, a_sides}, {b, b_sides}) ? Contact::apart : Contact::may_cross;
  }
  const bool may_cross =
      (a_sides.straddles() && b_sides.on == 2) || (b_sides.straddles() && a_sides.on == 2);
  return may_cross ? Contact::may_cross : Contact::touching;
}

Cut cut_between(const Polygon& a, const Polygon& b, Arena& scratch) {
  const Sides b_sides(b, *a.support, scratch), a_sides(a, *b.support, scratch);
  const std::array layers = {a_sides.straddles() ? layers_reached(b_sides) : no_layer,
                             b_sides.straddles() ? layers_reached(a_sides) : no_layer};
  Cut cut;
  cut.layers = {no_layer, no_layer};
  if (layers == cut.layers) return cut;
  if (a_sides.straddles() && b_sides.straddles() &&
      chords_certainly_apart({a, a_sides}, {b, b_sides}))
    return cut;

  const std::array<Vertex, 2> p = chord(a, *b.support, a_sides), q = chord(b, *a.support, b_sides);
  const int axis = separating_axis(p[0], p[1]);
  const int p_first = compare(p[0], p[1], axis) < 0 ? 0 : 1;
  const int q_first = compare(q[0], q[1], axis) < 0 ? 0 : 1;
  // Of two ends at the same point, the one with the simpler definition is cheaper from now on.
  const auto inner = [&](const Vertex& x, const Vertex& y, int direction) -> const Vertex& {
    const int order = compare(x, y, axis) * direction;
    return order > 0 || (order == 0 && x.kind <= y.kind) ? x : y;
  };
  const Vertex& from = inner(p[p_first], q[q_first], 1);
  const Vertex& to = inner(p[1 - p_first], q[1 - q_first], -1);
  if (compare(from, to, axis) < 0) cut = {{from, to}, layers};
  return cut;
}

}  // namespace cleave
