#include "geometry/construction.hpp"

#include "geometry/orientation.hpp"
#include "geometry/predicates.hpp"

namespace cleave {
namespace {

using Kind = Vertex::Kind;

// The side of a plane across an axis, if the vertex's coordinate is known.
int level_side(const Vertex& vertex, const Plane& plane) {
  const int axis = plane.level_axis();
  if (axis == no_axis) return unsure;
  const ExactPair coordinate = vertex.coordinate(axis);
  if (!coordinate.is_known()) return unsure;
  return compare(coordinate, plane.level()) * plane.normal_sign(axis);
}

// The side of a triangle's defining point, without leaving its own coordinates if `plane` shares
// them.
int corner_side(const Plane& triangle, int index, const Plane& plane) {
  const Placement* frame = triangle.placement();
  if (frame != plane.placement()) {
    const Vertex corner = Vertex::corner(triangle, index);
    if (const int sign = plane.estimate().height(corner).certain_sign(); sign != 0) return sign;
    const int sign = level_side(corner, plane);
    return sign != unsure ? sign : side_dyadic(corner, plane);
  }
  const auto& [a, b, c] = plane.points();
  return orient3d(a, b, c, triangle.points()[index]) * (frame != nullptr ? frame->handedness() : 1);
}

// The same, for the same few pairs of planes again and again. Ids are never used twice, so each
// thread can remember its latest answers.
int defining_side(const Plane& triangle, int index, const Plane& plane) {
  struct Answer {
    std::uint64_t point, plane;
    int side;
  };
  thread_local std::array<Answer, 256> answers = {};
  if (triangle.id() == PlaneId::none || plane.id() == PlaneId::none)
    return corner_side(triangle, index, plane);
  const std::uint64_t point = 4 * static_cast<std::uint64_t>(triangle.id()) + index,
                      id = static_cast<std::uint64_t>(plane.id());
  Answer& answer = answers[mix_hash(mix_hash(0, point), id) >> 56];
  if (answer.point != point || answer.plane != id) {
    const bool defines = plane.defined_by(triangle.points()[index], triangle.placement());
    answer = {point, id, defines ? 0 : corner_side(triangle, index, plane)};
  }
  return answer.side;
}

bool may_be_parallel(const Plane& a, const Plane& b) {
  const PlaneEstimate &p = a.estimate(), &q = b.estimate();
  return !(sum_norm(cross(p.normal, q.normal)) > 8 * (p.normal_error + q.normal_error));
}

// A vertex is a weighted mean of the points that define its plane or its edge, and so is its
// height. If those points' sides are known, the signs of the weights mostly settle it. That finds
// true zeros, and the side on a face that is flat but for rounding, with predicates on input
// points.
int side_within_plane(const Vertex& vertex, const Plane& own, const Plane& plane) {
  if (!may_be_parallel(own, plane)) return unsure;
  const int axis = own.dominant_axis();
  int result = 0;
  for (int i = 0; i < 3; ++i) {
    const int sign = defining_side(own, i, plane);
    if (sign == 0) continue;
    const int term = sign * own.normal_sign(axis) *
                     turn_filtered(own.point_estimate(next_axis(i)),
                                   own.point_estimate(last_axis(i)), vertex, axis);
    if (term == 0 || term == -result) return unsure;
    result = term;
  }
  return result;
}

int side_along_edge(const Vertex& vertex, const Plane& plane) {
  const Plane& triangle = *vertex.planes[0];
  const int from = static_cast<int>(vertex.index), to = next_axis(from);
  const int first = defining_side(triangle, from, plane),
            second = defining_side(triangle, to, plane);
  if (first == -second) return first == 0 ? 0 : unsure;
  const auto height = [&](int index) {
    return vertex.planes[1]->estimate().height(triangle.point_estimate(index)).certain_sign();
  };
  if (height(from) * height(to) >= 0) return unsure;
  return first != 0 ? first : second;
}

int side_by_construction(const Vertex& vertex, const Plane& plane) {
  const auto& planes = vertex.planes;
  if (vertex.kind == Kind::edge_plane) {
    if (identical(*planes[1], plane)) return 0;
    const int sign = side_within_plane(vertex, *planes[1], plane);
    return sign != unsure ? sign : side_along_edge(vertex, plane);
  }
  if (vertex.kind != Kind::three_planes) return unsure;
  if (std::ranges::any_of(planes, [&](const Plane* own) { return identical(*own, plane); }))
    return 0;
  for (const Plane* own : planes) {
    if (const int sign = side_within_plane(vertex, *own, plane); sign != unsure) return sign;
  }
  return unsure;
}

}  // namespace

bool same_edge(const Plane& a, int i, const Plane& b, int j) {
  const Point &p = a.points()[i], &q = a.points()[next_axis(i)];
  const Point &r = b.points()[j], &s = b.points()[next_axis(j)];
  return a.placement() == b.placement() && ((p == s && q == r) || (p == r && q == s));
}

bool are_level(const Vertex& a, const Vertex& b, int axis) {
  if (std::abs(a.at[axis] - b.at[axis]) > a.error + b.error) return false;
  const ExactPair first = a.coordinate(axis);
  return first.is_known() && first == b.coordinate(axis);
}

int side_cheaply(const Vertex& vertex, const Plane& plane) {
  if (const int sign = level_side(vertex, plane); sign != unsure) return sign;
  if (vertex.is_exact() && plane.placement() == nullptr) {
    if (plane.defined_by(vertex.at, nullptr)) return 0;
    const auto& [a, b, c] = plane.points();
    return orient3d(a, b, c, vertex.at);
  }
  if (vertex.kind == Kind::corner)
    return defining_side(*vertex.planes[0], static_cast<int>(vertex.index), plane);
  return side_by_construction(vertex, plane);
}

bool coincide(const Vertex& a, const Vertex& b) {
  if (max_norm(a.at - b.at) > a.error + b.error) return false;
  if (identical(a, b)) return true;
  if (a.kind > b.kind) return coincide(b, a);
  if (b.kind == Kind::three_planes) {
    return std::ranges::all_of(b.planes,
                               [&](const Plane* plane) { return side_cheaply(a, *plane) == 0; });
  }
  if (b.kind != Kind::edge_plane) return false;
  const Plane& own = *b.planes[0];
  const int i = static_cast<int>(a.index), j = static_cast<int>(b.index);
  const Point &from = own.points()[j], &to = own.points()[next_axis(j)];
  if (a.kind == Kind::point) {
    return own.placement() == nullptr && collinear(from, to, a.at) &&
           side_cheaply(a, *b.planes[1]) == 0;
  }
  // Two edges that lie in one plane cross, if each lies in a plane that the other crosses.
  const Plane& other = *a.planes[0];
  return a.kind == Kind::edge_plane && own.placement() == other.placement() &&
         defining_side(own, j, *a.planes[1]) == 0 &&
         defining_side(own, next_axis(j), *a.planes[1]) == 0 &&
         defining_side(other, i, *b.planes[1]) == 0 &&
         defining_side(other, next_axis(i), *b.planes[1]) == 0 &&
         orient3d(from, to, other.points()[i], other.points()[next_axis(i)]) == 0;
}

bool share_line_of(const Vertex& own, const Vertex& a, const Vertex& b) {
  if (own.kind != Kind::edge_plane && own.kind != Kind::three_planes) return false;
  const auto holds_both = [&](const Plane* plane) {
    const auto holds = [&](const Vertex& vertex) {
      return plane->estimate().height(vertex).certain_sign() == 0 &&
             side_cheaply(vertex, *plane) == 0;
    };
    return plane != nullptr && holds(a) && holds(b);
  };
  return std::ranges::count_if(own.planes, holds_both) >= 2;
}

int turn_cheaply(const Vertex& a, const Vertex& b, const Vertex& c, int axis) {
  const int exact_in_all = a.exact_axes & b.exact_axes & c.exact_axes;
  if ((exact_in_all | 1 << axis) == Vertex::all_axes) return orient2d(a.at, b.at, c.at, axis);
  const int u = next_axis(axis), v = last_axis(axis);
  const bool both_products_zero =
      (are_level(a, b, u) || are_level(a, c, v)) && (are_level(a, b, v) || are_level(a, c, u));
  if (both_products_zero || (are_level(b, c, u) && are_level(b, c, v))) return 0;
  return coincide(a, b) || coincide(a, c) || coincide(b, c) ? 0 : unsure;
}

bool identical(const Vertex& a, const Vertex& b) {
  if (a.kind != b.kind) return false;
  const auto &p = a.planes, &q = b.planes;
  const int i = static_cast<int>(a.index), j = static_cast<int>(b.index);
  switch (a.kind) {
    case Kind::point:
      return a.at == b.at;
    case Kind::corner:
      return p[0]->placement() == q[0]->placement() && p[0]->points()[i] == q[0]->points()[j];
    case Kind::edge_plane:
      return same_edge(*p[0], i, *q[0], j) && (identical(*p[1], *q[1]) || coplanar(*p[1], *q[1]));
    case Kind::three_planes:
      return std::ranges::all_of(p, [&](const Plane* own) {
        return identical(*own, *q[0]) || identical(*own, *q[1]) || identical(*own, *q[2]);
      });
    default:
      return false;
  }
}

bool coplanar(const Plane& a, const Plane& b) {
  if (identical(a, b)) return true;
  if (a.level_axis() != no_axis && b.level_axis() != no_axis) {
    return a.level_axis() == b.level_axis() && a.level() == b.level();
  }
  return may_be_parallel(a, b) && defining_side(a, 0, b) == 0 && defining_side(a, 1, b) == 0 &&
         defining_side(a, 2, b) == 0;
}

}  // namespace cleave
