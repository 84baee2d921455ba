#include "merge/merged_cell.hpp"

namespace cleave {

MergedCell::MergedCell(PlaneTree merged, PlaneTree first, Vector<Ref<Plane>> planes)
    : planes_(std::move(planes)), nodes_(2), merged_(store(merged)), first_(store(first)) {}

// The nodes of a tree are stored together, its root first.
std::uint32_t MergedCell::store(PlaneTree tree) {
  Vector<PlaneTree> queue;
  const auto first = static_cast<std::uint32_t>(nodes_.size());
  const auto index_for = [&](PlaneTree subtree) -> std::uint32_t {
    if (subtree.is_cell()) return subtree.complemented ? 1 : 0;
    queue.push_back(subtree);
    return first + static_cast<std::uint32_t>(queue.size()) - 1;
  };
  const std::uint32_t root = index_for(tree);
  for (std::size_t i = 0; i < queue.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    const PlaneTree next = queue[i];
    nodes_.push_back({next.node->section.support, index_for(next.front()), index_for(next.back())});
  }
  return root;
}

// The two layers of a polygon go down together until a node's plane is the polygon's own.
void MergedCell::label(const Polygon& part, std::uint32_t root, bool flipped, Arena& arena,
                       Vector<FatedPiece>& pieces) const {
  struct Task {
    Polygon polygon;
    std::array<std::uint32_t, 2> nodes;  // For the layers outside and inside the face.
  };
  Vector<Task> tasks = {{part, {root, root}}};
  while (!tasks.empty()) {
    const Task task = tasks.back();
    tasks.pop_back();
    const std::uint32_t index = std::max(task.nodes[0], task.nodes[1]);
    if (index < 2) {
      pieces.push_back({task.polygon, fate_between(task.nodes[0] == 1, task.nodes[1] == 1)});
      continue;
    }
    const Node& node = nodes_[index];
    const auto go_on = [&](const Polygon& polygon, std::uint32_t outside, std::uint32_t inside) {
      if (polygon.empty()) return;
      tasks.push_back({polygon,
                       {task.nodes[0] == index ? outside : task.nodes[0],
                        task.nodes[1] == index ? inside : task.nodes[1]}});
    };
    if (coplanar(*part.support, *node.plane)) {
      const bool alike = (facing(*part.support, *node.plane) > 0) != flipped;
      go_on(task.polygon, alike ? node.front : node.back, alike ? node.back : node.front);
    } else {
      const Halves halves = split(task.polygon, *node.plane, arena);
      go_on(halves.front, node.front, node.front);
      go_on(halves.back, node.back, node.back);
    }
  }
}

void MergedCell::classify(const Polygon& part, int operand, bool flipped, Arena& arena,
                          Vector<FatedPiece>& pieces) const {
  const auto shares_plane = [&](const Node& node) { return coplanar(*node.plane, *part.support); };
  if (operand == 0 || std::ranges::none_of(std::span(nodes_).subspan(first_), shares_plane)) {
    return label(part, merged_, flipped, arena, pieces);
  }
  // Where operand 0 has a face too, only that one stays.
  Vector<FatedPiece> by_first;
  label(part, first_, flipped, arena, by_first);
  for (const FatedPiece& piece : by_first) {
    if (piece.fate == Fate::dropped) {
      label(piece.polygon, merged_, flipped, arena, pieces);
    } else {
      pieces.push_back({piece.polygon, Fate::dropped});
    }
  }
}

std::unique_ptr<MergedCell> merge_node_by_node(const std::array<Tree, 2>& trees, const Box& cell,
                                               Operation operation, Job& job) {
  Box bounds = trees[0].node()->bounds;
  bounds.include(trees[1].node()->bounds);
  PlaneTrees forest(cell, bounds, job);
  const PlaneTree first = forest.expand(trees[0]);
  const PlaneTree merged = forest.merge(first, forest.expand(trees[1]), operation);
  job.count(forest.work());
  return std::make_unique<MergedCell>(merged, first, std::move(forest).take_planes());
}

}  // namespace cleave
