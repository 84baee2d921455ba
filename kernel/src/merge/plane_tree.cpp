#include "merge/plane_tree.hpp"

namespace cleave {

PlaneTrees::PlaneTrees(const Box& cell, const Box& bounds, Job& job) : cell_(cell), job_(job) {
  // The margin makes room for the faces that meet the cell only where its walls are shifted.
  const Box box = padded(bounds);
  for (int axis = 0; axis < 3; ++axis) {
    walls_[0][axis] = planes_.emplace_back(Ref<Plane>::make(axis, box.low[axis])).get();
    walls_[1][axis] = planes_.emplace_back(Ref<Plane>::make(axis, box.high[axis])).get();
  }
}

PlaneNode* PlaneTrees::add_node(PlaneTree& slot, const Polygon& section, PlaneTree front,
                                PlaneTree back) {
  PlaneNode* node = arena_.copy(PlaneNode{section, front, back});
  slot = {node, false};
  return node;
}

// Four walls cut a parallelogram out of the plane, and the other two trim it.
Polygon PlaneTrees::box_section(const Plane& plane) {
  const int w = plane.dominant_axis();
  int u = next_axis(w), v = last_axis(w);
  if (plane.normal_sign(w) < 0) std::swap(u, v);
  const std::array sides = {walls_[0][v], walls_[1][u], walls_[1][v], walls_[0][u]};
  auto* const corners = arena_.array<Corner>(4);
  for (std::size_t i = 0; i < 4; ++i) {
    const Line line = Line::cut(*sides[i]);
    corners[i] = {arena_.copy(Vertex::crossing(plane, line, *sides[(i + 3) % 4])), line};
  }
  const Polygon above_floor = split({&plane, {corners, 4}}, *walls_[0][w], arena_).front;
  return split(above_floor, *walls_[1][w], arena_).back;
}

PlaneTree PlaneTrees::expand(const Tree& pending) {
  struct Part {
    Polygon polygon;
    bool flipped;
  };
  struct Ancestor {
    const Plane* plane;
    bool in_front;
    const Ancestor* parent;
  };
  struct Task {
    std::span<const Part> parts;
    const Ancestor* parent;
    PlaneTree* slot;
  };
  const std::span all(arena_.array<Part>(pending.count()), pending.count());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Face face = pending.face(i);
    const Plane& plane = *planes_.emplace_back(face.plane());
    all[i] = {face.is_fragment()
                  ? face.fragment().polygon()
                  : (::new (arena_.array<PlaneTriangle>(1)) PlaneTriangle(plane))->polygon(),
              face.flipped()};
  }
  PlaneTree root;
  Vector<Task> tasks = {{all, nullptr, &root}};
  Vector<Part> front, back;
  while (!tasks.empty()) {
    job_.checkpoint();
    const auto [parts, parent, slot] = tasks.back();
    tasks.pop_back();
    const Part& splitter = parts[parts.size() / 2];
    const Plane& plane = *splitter.polygon.support;
    Polygon section = box_section(plane);
    for (const Ancestor* above = parent; above != nullptr; above = above->parent) {
      const cleave::Halves halves = split(section, *above->plane, arena_);
      section = above->in_front ? halves.front : halves.back;
    }
    // A side on which no face remains takes its label from the splitter, which borders it.
    PlaneNode* node =
        add_node(*slot, section, {nullptr, splitter.flipped}, {nullptr, !splitter.flipped});
    ++work_.face_plane_nodes;

    front.clear();
    back.clear();
    for (const auto& [polygon, flipped] : parts) {
      if (coplanar(*polygon.support, plane)) continue;
      const cleave::Halves halves = split(polygon, plane, arena_);
      const bool whole = halves.front.empty() || halves.back.empty();
      const auto counts = [&](const Polygon& half) {
        return !half.empty() && (whole || meets(half, half.box(), cell_));
      };
      if (counts(halves.front)) front.push_back({halves.front, flipped});
      if (counts(halves.back)) back.push_back({halves.back, flipped});
    }
    for (const bool in_front : {true, false}) {
      const Vector<Part>& list = in_front ? front : back;
      if (list.empty()) continue;
      Part* const kept = arena_.array<Part>(list.size());
      std::ranges::copy(list, kept);
      tasks.push_back({{kept, list.size()},
                       arena_.copy(Ancestor{&plane, in_front, parent}),
                       in_front ? &node->front : &node->back});
    }
  }
  return root;
}

// The seven cases of the paper's section 3, told apart by where each section lies against the
// other's plane. Each task writes its two results into slots that wait for them.
PlaneTrees::Halves PlaneTrees::partition(PlaneTree tree, const Polygon& section) {
  struct Task {
    PlaneTree tree;
    Polygon section;
    PlaneTree *front, *back;
  };
  Halves result;
  Vector<Task> tasks = {{tree, section, &result.front, &result.back}};
  const Plane& plane = *section.support;
  while (!tasks.empty()) {
    const Task task = tasks.back();
    tasks.pop_back();
    if (task.tree.is_cell()) {
      *task.front = *task.back = task.tree;
      continue;
    }
    ++work_.oblique_partitions;
    const Polygon& own = task.tree.node->section;
    const PlaneTree front = task.tree.front(), back = task.tree.back();
    if (coplanar(plane, *own.support)) {
      const bool alike = facing(plane, *own.support) > 0;
      *task.front = alike ? front : back;
      *task.back = alike ? back : front;
      continue;
    }
    const cleave::Halves parts = split(task.section, *own.support, arena_);
    const cleave::Halves own_parts = split(own, plane, arena_);
    if (!parts.front.empty() && !parts.back.empty()) {
      PlaneNode* ahead = add_node(*task.front, own_parts.front, {}, {});
      PlaneNode* behind = add_node(*task.back, own_parts.back, {}, {});
      tasks.push_back({front, parts.front, &ahead->front, &behind->front});
      tasks.push_back({back, parts.back, &ahead->back, &behind->back});
      continue;
    }
    // The section meets one child only. The node and its other child go whole to one side.
    const bool meets_front = !parts.front.empty(), goes_ahead = !own_parts.front.empty();
    PlaneNode* node = add_node(goes_ahead ? *task.front : *task.back, own, front, back);
    PlaneTree* child = meets_front ? &node->front : &node->back;
    tasks.push_back(
        {*child, task.section, goes_ahead ? child : task.front, goes_ahead ? task.back : child});
  }
  return result;
}

PlaneTree PlaneTrees::merge(PlaneTree a, PlaneTree b, Operation operation) {
  struct Task {
    std::array<PlaneTree, 2> trees;
    PlaneTree* slot;
  };
  PlaneTree root;
  Vector<Task> tasks = {{{a, b}, &root}};
  Vector<PlaneTree*> made;
  while (!tasks.empty()) {
    job_.checkpoint();
    const auto [trees, slot] = tasks.back();
    tasks.pop_back();
    if (trees[0].is_cell() || trees[1].is_cell()) {
      const int operand = trees[0].is_cell() ? 1 : 0;
      const bool other = trees[1 - operand].complemented;
      const bool outside = operation.result(operand, false, other);
      const bool constant = outside == operation.result(operand, true, other);
      *slot = constant ? PlaneTree{nullptr, outside} : trees[operand].complemented_if(outside);
      continue;
    }
    const Polygon& section = trees[0].node->section;
    const Halves halves = partition(trees[1], section);
    PlaneNode* node = add_node(*slot, section, {}, {});
    made.push_back(slot);
    tasks.push_back({{trees[0].front(), halves.front}, &node->front});
    tasks.push_back({{trees[0].back(), halves.back}, &node->back});
  }
  // Children were made after their parents, so going backwards collapses from the bottom up.
  for (auto slot = made.rbegin(); slot != made.rend(); ++slot) {
    const PlaneNode& node = *(*slot)->node;
    if (node.front.is_cell() && node.front == node.back) **slot = node.front;
  }
  return root;
}

}  // namespace cleave
