#include "bsp/measure.hpp"

namespace cleave {
namespace {

// Each node sums about its own centre, which keeps the digits of a part far from the origin.
Measures sum_faces(const Node& node, const Box& cell) {
  const Point centre = node.bounds.centre();
  Measures sum = {};
  for_each_home_face(node, false, cell, [&](Face face) {
    Point first = {}, previous = {}, normal = {};
    int index = 0;
    face.for_each_corner([&](const PointEstimate& corner) {
      if (index++ == 0) first = corner.at;
      const Point spoke = corner.at - first;
      if (index > 2) normal = normal + cross(previous, spoke);
      previous = spoke;
    });
    normal = scaled(normal, 0.5 * face.orientation());
    const double square = dot(normal, normal);
    sum.area +=
        std::isnormal(square) ? std::sqrt(square) : std::hypot(normal[0], normal[1], normal[2]);
    sum.normal = sum.normal + normal;
    sum.volume += dot(normal, first - centre);
  });
  sum.volume /= 3;
  return sum;
}

Measures measure(const Tree& tree, const Box& cell);

Measures sum_children(const Node& node, const Box& cell) {
  Measures sum = {};
  const auto add = [&](const Tree& child, const Box& child_cell) {
    if (child.is_cell()) return;
    const Measures part = measure(child, child_cell);
    const Point shift = child.node()->bounds.centre() - node.bounds.centre();
    sum.area += part.area;
    sum.normal = sum.normal + part.normal;
    sum.volume += part.volume + dot(part.normal, shift) / 3;
  };
  add(node.low, node.wall.below(cell));
  add(node.high, node.wall.above(cell));
  return sum;
}

Measures measure(const Tree& tree, const Box& cell) {
  const Node& node = *tree.node();
  Measures sum;
  if (node.measured.load(std::memory_order_acquire) == Node::Measured::yes) {
    sum = node.measures;
  } else {
    sum = tree.is_pending() ? sum_faces(node, cell) : sum_children(node, cell);
    auto expected = Node::Measured::no;
    if (node.measured.compare_exchange_strong(expected, Node::Measured::storing)) {
      node.measures = sum;
      node.measured.store(Node::Measured::yes, std::memory_order_release);
    }
  }
  return tree.complemented() ? Measures{sum.area, scaled(sum.normal, -1.0), -sum.volume} : sum;
}

}  // namespace

Measures measure(const Tree& tree) {
  Measures sum = tree.is_cell() ? Measures{} : measure(tree, Box::everything());
  // Terms that overflow with both signs leave a NaN.
  if (!std::isfinite(sum.area)) sum.area = infinity;
  if (!std::isfinite(sum.volume)) sum.volume = infinity;
  return sum;
}

Box rounded_bounds(const Tree& tree) {
  Box bounds = Box::nothing();
  const auto within = [&](const Box& box) { return box.clipped_to(bounds) == box; };
  for_each_pending(tree, Box::everything(), [&](const Node& node, bool, const Box&) {
    if (within(node.bounds)) return;
    for (const Face face : node.faces()) {
      if (within(face.box())) continue;
      const FacePolygon polygon(face);
      for (const Corner& corner : polygon.corners) bounds.include(corner.vertex->rounded());
    }
  });
  return bounds;
}

}  // namespace cleave
