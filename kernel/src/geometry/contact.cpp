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

// For each polygon, the layers of its interior that the other may cut, if one of them is wanted.
std::array<Layers, 2> layers_cut(const Sides& a, const Sides& b, WantedLayers wanted) {
  const auto of = [](const Sides& own, const Sides& other, Layers mask) {
    const Layers reached = own.straddles() ? layers_reached(other) : no_layer;
    return (reached & mask) != 0 ? reached : no_layer;
  };
  return {of(a, b, wanted[0]), of(b, a, wanted[1])};
}

// An edge on which a polygon crosses a plane.
struct ChordEdge {
  const Vertex *upper = nullptr, *lower = nullptr;  // Only `lower` is behind the plane.
  std::size_t index = 0;
};

// The edges on which a straddling polygon goes down through the plane and comes up again.
struct ChordEdges {
  ChordEdge down, up;

  ChordEdges(const Polygon& polygon, const Sides& sides) {
    std::size_t before_down = 0, before_up = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const int fall = static_cast<int>(sides.of_corner[polygon.after(i)] < 0) -
                       static_cast<int>(sides.of_corner[i] < 0);
      before_down = fall > 0 ? i : before_down;
      before_up = fall < 0 ? i : before_up;
    }
    down = {&polygon[before_down], &polygon[polygon.after(before_down)], before_down};
    up = {&polygon[polygon.after(before_up)], &polygon[before_up], before_up};
  }
};

// Along the shared line, the first polygon's chord runs from `down` to `up`, and the second's from
// `up` to `down`. The order of two ends is the handedness of their edges (Guigue and Devillers,
// 2003). This is positive if the first polygon's end is certainly later, and 0 if in doubt.
int order_filtered(const ChordEdge& first, const ChordEdge& second) {
  return handedness_filtered(*first.upper, *first.lower, *second.upper, *second.lower);
}

// Whether the edge with which `standing` lies in the plane of `face` certainly misses the face.
bool stands_clear(const Polygon& face, const Sides& face_sides, const Polygon& standing,
                  const Sides& standing_sides) {
  const int axis = face.support->dominant_axis(), inwards = face.support->normal_sign(axis);
  const ChordEdges edges(face, face_sides);
  bool before = true, after = true;
  for (std::size_t i = 0; i < standing.size(); ++i) {
    if (standing_sides.of_corner[i] != 0) continue;
    before = before &&
             turn_filtered(*edges.down.upper, *edges.down.lower, standing[i], axis) == -inwards;
    after = after && turn_filtered(*edges.up.lower, *edges.up.upper, standing[i], axis) == -inwards;
  }
  return before || after;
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

Contact contact_between(const Polygon& a, const Polygon& b, Arena& scratch, WantedLayers wanted) {
  if (a.support->level_axis() != no_axis && a.support->level_axis() == b.support->level_axis()) {
    return a.support->level() == b.support->level() ? Contact::coplanar : Contact::apart;
  }
  const Sides b_sides(b, *a.support, scratch);
  if (b_sides.apart()) return Contact::apart;
  if (b_sides.coplanar()) return Contact::coplanar;
  const Sides a_sides(a, *b.support, scratch);
  if (a_sides.apart()) return Contact::apart;
  if (a_sides.straddles() && b_sides.straddles()) {
    const ChordEdges p(a, a_sides), q(b, b_sides);
    if (order_filtered(p.down, q.down) > 0 || order_filtered(p.up, q.up) < 0) return Contact::apart;
  } else if (a_sides.straddles() ? stands_clear(a, a_sides, b, b_sides)
                                 : b_sides.straddles() && stands_clear(b, b_sides, a, a_sides)) {
    return Contact::apart;
  }
  const std::array layers = layers_cut(a_sides, b_sides, wanted);
  return layers[0] == no_layer && layers[1] == no_layer ? Contact::touching : Contact::may_cross;
}

Cut cut_between(const Polygon& a, const Polygon& b, Arena& scratch, WantedLayers wanted) {
  const Sides b_sides(b, *a.support, scratch), a_sides(a, *b.support, scratch);
  const std::array layers = layers_cut(a_sides, b_sides, wanted);
  Cut cut;
  cut.layers = {no_layer, no_layer};
  if (layers == cut.layers) return cut;

  // In general position, filters pick the two inner ends, and only those are constructed.
  if (a_sides.on == 0 && b_sides.on == 0) {
    const ChordEdges p(a, a_sides), q(b, b_sides);
    const int past_end = order_filtered(p.down, q.down), past_start = order_filtered(p.up, q.up);
    if (past_end > 0 || past_start < 0) return cut;
    const int starts = order_filtered(p.down, q.up), ends = order_filtered(p.up, q.down);
    if (past_end * past_start * starts * ends != 0) {
      const auto end_of = [&](bool of_a, const ChordEdge& in_a, const ChordEdge& in_b) {
        const Polygon &own = of_a ? a : b, &other = of_a ? b : a;
        return Vertex::crossing(*own.support, own.corners[(of_a ? in_a : in_b).index].line,
                                *other.support);
      };
      cut = {{end_of(starts > 0, p.down, q.up), end_of(ends < 0, p.up, q.down)}, layers};
      return cut;
    }
  }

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
