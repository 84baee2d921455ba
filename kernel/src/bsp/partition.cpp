#include "bsp/partition.hpp"

#include "bsp/wall_choice.hpp"
#include "bsp/winding.hpp"

namespace cleave {
namespace {

TreeHalves partition_wall(const Node& node, const Box& cell, Wall wall) {
  const Wall own = node.wall;
  if (own.axis != wall.axis) {
    TreeHalves below = partition(node.low, own.below(cell), wall);
    TreeHalves above = partition(node.high, own.above(cell), wall);
    return {Tree::join(own, std::move(below.low), std::move(above.low)),
            Tree::join(own, std::move(below.high), std::move(above.high))};
  }
  if (own.value == wall.value) return {node.low, node.high};
  if (own.value < wall.value) {
    TreeHalves above = partition(node.high, own.above(cell), wall);
    return {Tree::join(own, node.low, std::move(above.low)), std::move(above.high)};
  }
  TreeHalves below = partition(node.low, own.below(cell), wall);
  return {std::move(below.low), Tree::join(own, std::move(below.high), node.high)};
}

Tree flattened(const Tree& tree, const Box& cell) {
  Vector<Face> faces;
  faces.reserve(tree.count());
  IndexTable seen(tree.count());
  for_each_pending(tree, cell, [&](const Node& node, bool flipped, const Box& /*own_cell*/) {
    for (std::size_t i = 0; i < node.count; ++i) {
      const Face face = node.faces()[i];
      const auto index = static_cast<std::uint32_t>(faces.size());
      const auto same = [&](std::uint32_t other) { return faces[other].same_as(face); };
      if (i < node.interior || seen.intern(face.hash(), index, same) == index) {
        faces.push_back(face.flipped_if(flipped));
      }
    }
  });
  return make_pending(faces, cell, tree.winding());
}

}  // namespace

Tree narrowed(Tree tree, const Box& cell) {
  while (tree.is_wall() && !tree.node()->wall.divides(cell)) {
    const Wall wall = tree.node()->wall;
    tree = wall.value <= cell.low[wall.axis] ? tree.high() : tree.low();
  }
  return tree;
}

TreeHalves partition(const Tree& tree, const Box& cell, Wall wall) {
  if (tree.is_cell()) return {tree, tree};
  const Node& node = *tree.node();
  if (tree.is_wall() && !node.wall.divides(cell))
    return partition(narrowed(tree, cell), cell, wall);
  if (node.bounds.low[wall.axis] > wall.value) return {Tree::cell(tree.winding() > 0), tree};
  if (node.bounds.high[wall.axis] <= wall.value) {
    return {tree, Tree::cell(winding_above(tree, cell, wall) > 0)};
  }
  TreeHalves halves =
      tree.is_pending() ? split_pending(node, cell, wall) : partition_wall(node, cell, wall);
  return {std::move(halves.low).complemented_if(tree.complemented()),
          std::move(halves.high).complemented_if(tree.complemented())};
}

std::optional<Wall> own_wall(const Tree& tree) {
  const Node* known = tree.node()->expansion.load(std::memory_order_acquire);
  return known != nullptr ? known->wall : choose_wall(*tree.node());
}

TreeHalves partition_by_own(const Tree& tree, const Box& cell, Wall wall, bool& remember) {
  const Node& node = *tree.node();
  const Node* known = node.expansion.load(std::memory_order_acquire);
  remember = remember || known != nullptr ||
             node.expanded_before.exchange(true, std::memory_order_relaxed);
  TreeHalves halves =
      known != nullptr ? TreeHalves{known->low, known->high} : split_pending(node, cell, wall);
  if (remember && known == nullptr) {
    Ref<Node> kept = Ref<Node>::share(Tree::join(wall, halves.low, halves.high).node());
    if (node.expansion.compare_exchange_strong(known, kept.get(), std::memory_order_acq_rel)) {
      static_cast<void>(kept.detach());
    }
  }
  return {std::move(halves.low).complemented_if(tree.complemented()),
          std::move(halves.high).complemented_if(tree.complemented())};
}

Tree expanded(const Tree& tree, const Box& cell, bool& remember) {
  if (const Node* known = tree.node()->expansion.load(std::memory_order_acquire)) {
    remember = true;
    return Tree(Ref<Node>::share(known), tree.complemented());
  }
  const std::optional<Wall> wall = own_wall(tree);
  if (!wall) return tree;
  TreeHalves halves = partition_by_own(tree, cell, *wall, remember);
  return Tree::join(*wall, std::move(halves.low), std::move(halves.high));
}

Tree join_tidily(Wall wall, Tree low, Tree high, const Box& cell) {
  constexpr std::size_t few_faces = 32;
  Tree tree = Tree::join(wall, std::move(low), std::move(high));
  if (tree.is_cell()) return tree;
  const bool lopsided = tree.node()->height > 2 * static_cast<int>(std::bit_width(tree.count()));
  return tree.count() <= few_faces || lopsided ? flattened(tree, cell) : tree;
}

Tree locate(Tree tree, Box& cell, const Vertex& point) {
  constexpr std::size_t short_list = 32;
  // Faces that share a point cannot be told apart by walls, so give up on lists that stay long.
  constexpr int most_stalls = 6, deepest = 96;
  int stalls = 0;
  for (int depth = 0; !tree.is_cell(); ++depth) {
    const std::size_t count = tree.count();
    const bool pending = tree.is_pending();
    if (pending) {
      if (count <= short_list || stalls >= most_stalls || depth >= deepest) break;
      bool remember = true;
      tree = expanded(tree, cell, remember);
      if (tree.is_pending()) break;
    }
    const Wall wall = tree.node()->wall;
    const bool high = compare(point, wall.axis, wall.value) > 0;
    tree = high ? tree.high() : tree.low();
    cell = high ? wall.above(cell) : wall.below(cell);
    if (pending && 8 * tree.count() > 7 * count) ++stalls;
  }
  return tree;
}

}  // namespace cleave
