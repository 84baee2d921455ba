#include "bsp/partition.hpp"

#include "bsp/wall_choice.hpp"
#include "bsp/winding.hpp"

namespace cleave {
namespace {

// Sorts interior triangles by one coordinate, without a branch. Those near or across the wall get
// reaches_both.
void sort_interior(std::span<const Face> faces, Wall wall, std::uint8_t* reaches) {
  for (const Face face : faces) {
    const SourceTriangle& triangle = face.triangle();
    const Source& source = triangle.source();
    const Point* const at = source.positions();
    const auto& [a, b, c] = triangle.corners;
    const double p = at[a][wall.axis], q = at[b][wall.axis], r = at[c][wall.axis];
    const int low = std::min(std::min(p, q), r) - source.error() <= wall.value ? reaches_low : 0;
    const int high = std::max(std::max(p, q), r) + source.error() > wall.value ? reaches_high : 0;
    *reaches++ = static_cast<std::uint8_t>(low | high);
  }
}

TreeHalves split_pending(const Node& node, const Box& cell, Wall wall) {
  const std::span<const Face> faces = node.faces();
  Arena scratch;
  auto* const reaches = scratch.array<std::uint8_t>(faces.size());
  sort_interior(faces.first(node.interior), wall, reaches);

  const Vertex corner = Vertex::exact(wall.above(cell).low);
  const int u = next_axis(wall.axis), v = last_axis(wall.axis);
  int high_winding = node.winding;
  for (std::size_t i = node.interior; i < faces.size(); ++i) {
    const Box box = faces[i].box();
    reaches[i] = reach_of(faces[i], box, cell, wall);
    if (box.low[u] <= cell.low[u] && box.low[v] <= cell.low[v]) {
      high_winding += crossing(faces[i], box, cell.low[wall.axis], corner, wall.axis);
    }
  }

  std::size_t low_capacity = 1, high_capacity = 1;  // One spare, for writes without a branch.
  for (std::size_t i = 0; i < faces.size(); ++i) {
    low_capacity += reaches[i] & 1;
    high_capacity += reaches[i] >> 1;
  }
  PendingList low(low_capacity), high(high_capacity);
  Face *const lows = low.data(), *const highs = high.data();
  auto* const across = scratch.array<Face>(low_capacity + high_capacity - faces.size());
  std::size_t low_count = 0, high_count = 0, across_count = 0;
  for (std::size_t i = 0; i < node.interior; ++i) {
    lows[low_count] = highs[high_count] = across[across_count] = faces[i];
    low_count += reaches[i] == reaches_low ? 1 : 0;
    high_count += reaches[i] == reaches_high ? 1 : 0;
    across_count += reaches[i] == reaches_both ? 1 : 0;
  }
  const std::size_t low_interior = low_count, high_interior = high_count;
  const auto append = [&](Face face, std::uint8_t reach) {
    lows[low_count] = highs[high_count] = face;
    low_count += reach & 1;
    high_count += reach >> 1;
  };
  for (const Face face : std::span(across, across_count)) {
    const bool certain = face.triangle().source().error() == 0;
    append(face, certain ? reaches_both : reach_of(face, face.box(), cell, wall));
  }
  for (std::size_t i = node.interior; i < faces.size(); ++i) append(faces[i], reaches[i]);

  const Source* const source = node.sole_source();
  return {std::move(low).finish(
              {low_count, low_interior, node.winding, wall.below(node.bounds), source}),
          std::move(high).finish(
              {high_count, high_interior, high_winding, wall.above(node.bounds), source})};
}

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

Reach reach_of(Face face, const Box& box, const Box& cell, Wall wall) {
  if (box.high[wall.axis] <= wall.value) return reaches_low;
  if (box.low[wall.axis] > wall.value) return reaches_high;
  const Box low = wall.below(cell), high = wall.above(cell);
  bool in_low = false, in_high = false;
  face.for_each_corner([&](const PointEstimate& corner) {
    in_low |= holds(low, corner.box());
    in_high |= holds(high, corner.box());
  });
  if (in_low && in_high) return reaches_both;
  const FacePolygon polygon(face);
  if (!in_low && !meets(polygon, box, low)) return reaches_high;
  return in_high || meets(polygon, box, high) ? reaches_both : reaches_low;
}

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

Tree expanded(const Tree& tree, const Box& cell, bool& remember) {
  const Node& node = *tree.node();
  const Node* known = node.expansion.load(std::memory_order_acquire);
  remember |= node.expanded_before.exchange(true, std::memory_order_relaxed);
  if (known != nullptr) return Tree(Ref<Node>::share(known), tree.complemented());

  const std::optional<Wall> wall = choose_wall(node);
  if (!wall) return tree;
  TreeHalves halves = split_pending(node, cell, *wall);
  Tree result = Tree::join(*wall, std::move(halves.low), std::move(halves.high));
  if (remember) {
    Ref<Node> kept = Ref<Node>::share(result.node());
    if (node.expansion.compare_exchange_strong(known, kept.get(), std::memory_order_acq_rel)) {
      static_cast<void>(kept.detach());
    }
  }
  return std::move(result).complemented_if(tree.complemented());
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
