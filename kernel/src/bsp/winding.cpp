#include "bsp/winding.hpp"

namespace cleave {
namespace {

inline bool leg_may_meet(const Box& box, double start, const PointEstimate& end, int axis) {
  const int u = next_axis(axis), v = last_axis(axis);
  return static_cast<bool>(static_cast<int>(box.low[u] <= end.at[u] + end.error) &
                           static_cast<int>(box.high[u] >= end.at[u] - end.error) &
                           static_cast<int>(box.low[v] <= end.at[v] + end.error) &
                           static_cast<int>(box.high[v] >= end.at[v] - end.error) &
                           static_cast<int>(box.low[axis] <= end.at[axis] + end.error) &
                           static_cast<int>(box.high[axis] >= start));
}

// The sign of the polygon's normal along `axis` if the ray that rises from the coordinate `start`
// through `through` meets it; otherwise 0.
int ray_hit(const Polygon& polygon, const Box& box, double start, const Vertex& through, int axis) {
  const int sign = pierces(polygon, through, axis);
  if (sign == 0 || start < box.low[axis]) return sign;
  return shifted_side(through.moved_to(axis, start), *polygon.support) == sign ? 0 : sign;
}

// The winding number where the last leg to `point` starts. The first two legs run along the cell's
// floor, which no interior face reaches.
int winding_under(const Node& node, const Box& cell, const Vertex& point, int axis) {
  const int u = next_axis(axis), v = last_axis(axis);
  int winding = node.winding;
  if (cell.low[axis] == -infinity) return winding;
  const Vertex second = point.moved_to(axis, cell.low[axis]),
               first = second.moved_to(v, cell.low[v]);
  for (const Face face : node.faces().subspan(node.interior)) {
    const Box box = face.box();
    if (box.low[axis] > cell.low[axis]) continue;
    winding +=
        crossing(face, box, cell.low[u], first, u) + crossing(face, box, cell.low[v], second, v);
  }
  return winding;
}

int in_terms_of(const Tree& tree, int node_winding) {
  return tree.complemented() ? 1 - node_winding : node_winding;
}

}  // namespace

int crossing(Face face, const Box& box, double start, const Vertex& end, int axis) {
  if (!leg_may_meet(box, start, end, axis)) return 0;
  const FacePolygon polygon(face);
  const int sign = ray_hit(polygon, box, start, end, axis);
  return sign != 0 && shifted_side(end, *polygon.support) == sign ? -sign * face.orientation() : 0;
}

int winding_above(const Tree& tree, const Box& cell, Wall wall) {
  if (tree.is_cell()) return tree.winding();
  const Node& node = *tree.node();
  if (tree.is_wall()) {
    const Wall own = node.wall;
    const bool high = own.value <= wall.above(cell).low[own.axis];
    return in_terms_of(tree, high ? winding_above(node.high, own.above(cell), wall)
                                  : winding_above(node.low, own.below(cell), wall));
  }
  const Vertex corner = Vertex::exact(wall.above(cell).low);
  int winding = node.winding;
  for (const Face face : node.faces().subspan(node.interior)) {
    winding += crossing(face, face.box(), cell.low[wall.axis], corner, wall.axis);
  }
  return in_terms_of(tree, winding);
}

int winding_at(const Tree& tree, const Box& cell, const Vertex& point) {
  if (tree.is_cell()) return tree.winding();
  constexpr int axis = 2;
  int winding = winding_under(*tree.node(), cell, point, axis);
  for (const Face face : tree.node()->faces()) {
    winding += crossing(face, face.box(), cell.low[axis], point, axis);
  }
  return in_terms_of(tree, winding);
}

std::optional<LayerWindings> windings_beside(const Tree& tree, const Box& cell, const Vertex& point,
                                             const Plane& plane,
                                             FunctionRef<void(Face)> coincident) {
  if (tree.is_cell()) return LayerWindings{tree.winding(), tree.winding()};
  const int axis = plane.dominant_axis();
  const double start = cell.low[axis];
  int below = winding_under(*tree.node(), cell, point, axis), jump = 0;
  for (const Face face : tree.node()->faces()) {
    const Box box = face.box();
    if (!leg_may_meet(box, start, point, axis)) continue;
    const FacePolygon polygon(face);
    const int sign = ray_hit(polygon, box, start, point, axis);
    if (sign == 0) continue;
    const int change = -sign * face.orientation();
    int height = polygon.support->estimate().height(point).certain_sign();
    if (height == 0 && coplanar(plane, *polygon.support)) {
      jump += change;
      coincident(face);
      continue;
    }
    if (height == 0) height = side_unfiltered(point, *polygon.support);
    if (height == 0) return std::nullopt;
    if (height == sign) below += change;
  }
  const int lower = in_terms_of(tree, below), upper = in_terms_of(tree, below + jump);
  return plane.normal_sign(axis) > 0 ? LayerWindings{upper, lower} : LayerWindings{lower, upper};
}

}  // namespace cleave
