#include "merge/plane_merge.hpp"

#include "bsp/splitters.hpp"

namespace cleave {

// The margin makes room for the faces that meet the cell only where its walls are shifted.
PlaneTrees::PlaneTrees(const Box& cell, const Box& bounds, Job& job)
    : cell_(cell), job_(job), space_(padded(bounds), forest_) {}

PlaneNode* PlaneTrees::add_node(PlaneTree& slot, const Polygon& section, PlaneTree front,
                                PlaneTree back) {
  PlaneNode* node = arena_.copy(PlaneNode{section.support, front, back, {}, section});
  slot = {node, false};
  return node;
}

PlaneTree PlaneTrees::expand(const Tree& pending) {
  Vector<FacePart> parts(pending.count());
  for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = forest_.part_of(pending.face(i), 0);
  // For a few faces, weighing the choices costs more than it saves.
  constexpr std::size_t few_faces = 12;
  const SplitRule rule = parts.size() <= few_faces ? SplitRule::first : SplitRule::expected_cost;
  const PlaneTree root = forest_.build(std::move(parts), {.rule = rule, .cell = &cell_}, job_);
  Vector<std::pair<PlaneTree, const Lineage*>> tasks = {{root, nullptr}};
  while (!tasks.empty()) {
    const auto [tree, lineage] = tasks.back();
    tasks.pop_back();
    if (tree.is_cell()) continue;
    ++work_.face_plane_nodes;
    const Plane* plane = tree.node->plane;
    Polygon section = space_.section(*plane, arena_);
    for (const Lineage* above = lineage; above != nullptr; above = above->parent) {
      const cleave::Halves halves = split(section, *above->plane, arena_);
      section = above->in_front ? halves.front : halves.back;
    }
    // It is empty only if a mesh was wrongly said to be valid, and must still name its plane.
    tree.node->section = {plane, section.corners};
    tasks.emplace_back(tree.front(), arena_.copy(Lineage{plane, true, lineage}));
    tasks.emplace_back(tree.back(), arena_.copy(Lineage{plane, false, lineage}));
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
      PlaneNode* ahead = add_node(*task.front, {own.support, own_parts.front.corners}, {}, {});
      PlaneNode* behind = add_node(*task.back, {own.support, own_parts.back.corners}, {}, {});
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
  for (; !made.empty(); made.pop_back()) {
    PlaneTree& slot = *made.back();
    const PlaneNode& node = *slot.node;
    if (node.front.is_cell() && node.front == node.back) slot = node.front;
  }
  return root;
}

}  // namespace cleave
