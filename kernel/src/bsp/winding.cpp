#include "bsp/winding.hpp"

namespace cleave {
namespace {

// The box around a leg that rises from the coordinate `start` to `end`.
Box leg_box(double start, const Vertex& end, int axis) {
  Box box = end.box();
  box.low[axis] = start;
  return box;
}

// The sign of the polygon's normal along `axis` if the ray that rises from the coordinate `start`
// through `through` meets it; otherwise 0.
int ray_hit(const Polygon& polygon, const Box& box, double start, const Vertex& through, int axis) {
  const int sign = pierces(polygon, through, axis);
  if (sign == 0 || start < box.low[axis]) return sign;
  return shifted_side(through.moved_to(axis, start), *polygon.support) == sign ? 0 : sign;
}

// Whether the line along `axis` through `point` certainly passes by the face. Most faces whose
// boxes it meets are like that, and this spares working out their planes.
bool certainly_misses(Face face, const PointEstimate& point, int axis) {
  PointEstimate first = {}, previous = {};
  int turns = 0, count = 0;
  const auto note = [&](const PointEstimate& to) {
    turns |= 1 << (1 + turn_filtered(previous, to, point, axis));
  };
  face.for_each_corner([&](const PointEstimate& corner) {
    if (count++ == 0)
      first = corner;
    else
      note(corner);
    previous = corner;
  });
  note(first);
  return (turns & 0b101) == 0b101;
}

// What crossing() gives, once the boxes are known to overlap.
int near_crossing(Face face, const Box& box, double start, const Vertex& end, int axis) {
  if (certainly_misses(face, end, axis)) return 0;
  const FacePolygon polygon(face);
  const int sign = ray_hit(polygon, box, start, end, axis);
  return sign != 0 && shifted_side(end, *polygon.support) == sign ? -sign * face.orientation() : 0;
}

// Walks from the cell's low corner to `point`, last along `axis`. Returns the winding number where
// that last leg starts, and calls near_last(face, box) for the faces that it may meet.
template <class NearLast>
int walk(const Node& node, KnownBoxes boxes, const Box& cell, const Vertex& point, int axis,
         const NearLast& near_last) {
  const int u = next_axis(axis), v = last_axis(axis);
  const Vertex second = point.moved_to(axis, cell.low[axis]),
               first = second.moved_to(v, cell.low[v]);
  const Box first_leg = leg_box(cell.low[u], first, u),
            second_leg = leg_box(cell.low[v], second, v);
  const Box last_leg = leg_box(cell.low[axis], point, axis);
  int winding = node.winding;
  const auto probe = [&](const Box& leg) {
    return BoxGrid::Probe(boxes.grid != nullptr ? boxes.grid->pack(leg) : BoxGrid::Word{});
  };
  const std::array probes = {probe(first_leg), probe(second_leg), probe(last_leg)};
  for (std::size_t i = 0; i < node.count; ++i) {
    if (boxes.words != nullptr) {
      int near = 0;
      for (const BoxGrid::Probe& leg : probes) near += leg.may_overlap(boxes.words[i]) ? 1 : 0;
      if (near == 0) continue;
    }
    const Face face = node.faces()[i];
    const Box box = boxes.full != nullptr ? boxes.full[i] : face.box();
    if (overlap(box, last_leg)) near_last(face, box);
    // The first two legs run along the cell's floor, which no interior face reaches.
    if (i < node.interior) continue;
    if (overlap(box, first_leg)) winding += near_crossing(face, box, cell.low[u], first, u);
    if (overlap(box, second_leg)) winding += near_crossing(face, box, cell.low[v], second, v);
  }
  return winding;
}

// The axis along which `point` is nearest to the cell's floor. A cell that is open below needs no
// other leg. The top of a region's tube, which has no cap, must be reached from straight below.
int shortest_way_out(const Node& node, const Box& cell, const Vertex& point) {
  if (point.at[2] == node.bounds.high[2]) return 2;
  for (int axis = 0; axis < 3; ++axis) {
    if (cell.low[axis] < node.bounds.low[axis]) return axis;
  }
  const Point depth = point.at - cell.low;
  return depth[0] < depth[1] && depth[0] < depth[2] ? 0 : depth[1] < depth[2] ? 1 : 2;
}

int in_terms_of(const Tree& tree, int node_winding) {
  return tree.complemented() ? 1 - node_winding : node_winding;
}

}  // namespace

int crossing(Face face, const Box& box, double start, const Vertex& end, int axis) {
  return overlap(box, leg_box(start, end, axis)) ? near_crossing(face, box, start, end, axis) : 0;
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

int winding_at(const Tree& tree, const Box& cell, const Vertex& point, KnownBoxes boxes) {
  if (tree.is_cell()) return tree.winding();
  const int axis = shortest_way_out(*tree.node(), cell, point);
  int change = 0;
  const int start = walk(*tree.node(), boxes, cell, point, axis, [&](Face face, const Box& box) {
    change += near_crossing(face, box, cell.low[axis], point, axis);
  });
  return in_terms_of(tree, start + change);
}

std::optional<LayerWindings> windings_beside(const Tree& tree, const Box& cell, const Vertex& point,
                                             const Plane& plane, FunctionRef<void(Face)> coincident,
                                             KnownBoxes boxes) {
  if (tree.is_cell()) return LayerWindings{tree.winding(), tree.winding()};
  const int axis = plane.dominant_axis();
  int rise = 0, jump = 0;
  bool on_other_face = false;
  const int start = walk(*tree.node(), boxes, cell, point, axis, [&](Face face, const Box& box) {
    if (certainly_misses(face, point, axis)) return;
    const FacePolygon polygon(face);
    const int sign = ray_hit(polygon, box, cell.low[axis], point, axis);
    if (sign == 0) return;
    const int change = -sign * face.orientation();
    int height = polygon.support->estimate().height(point).certain_sign();
    if (height == 0 && coplanar(plane, *polygon.support)) {
      jump += change;
      return coincident(face);
    }
    if (height == 0) height = side_unfiltered(point, *polygon.support);
    on_other_face |= height == 0;
    if (height == sign) rise += change;
  });
  if (on_other_face) return std::nullopt;
  const int below = start + rise;
  const int lower = in_terms_of(tree, below), upper = in_terms_of(tree, below + jump);
  return plane.normal_sign(axis) > 0 ? LayerWindings{upper, lower} : LayerWindings{lower, upper};
}

}  // namespace cleave
