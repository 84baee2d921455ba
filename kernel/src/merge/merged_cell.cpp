#include "merge/merged_cell.hpp"

#include "geometry/contact.hpp"

namespace cleave {

MergedCell::MergedCell(PlaneTree merged, PlaneTree first, Vector<Ref<Plane>> planes,
                       Vector<Layers> cuts)
    : planes_(std::move(planes)),
      cuts_(std::move(cuts)),
      nodes_(2),
      merged_(store(merged)),
      first_(store(first)) {}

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
  using LayerNodes = std::array<std::uint32_t, 2>;  // The nodes outside and inside the face.
  // A polygon that was split waits for its front half, and then for its back half.
  struct Split {
    Polygon whole, back;
    LayerNodes back_nodes;
    std::size_t first_piece;
    Split* outer;
  };
  Split* waiting = nullptr;
  Polygon polygon = part;
  LayerNodes nodes = {root, root};
  while (true) {
    const std::uint32_t index = std::max(nodes[0], nodes[1]);
    if (index < 2) {
      pieces.push_back({polygon, fate_between(nodes[0] == 1, nodes[1] == 1)});
      for (; waiting != nullptr && waiting->back.empty(); waiting = waiting->outer) {
        rejoin_halves(waiting->whole, waiting->first_piece, pieces);
      }
      if (waiting == nullptr) return;
      polygon = std::exchange(waiting->back, {});
      nodes = waiting->back_nodes;
      continue;
    }
    const Node& node = nodes_[index];
    const auto moved = [&](std::uint32_t outside, std::uint32_t inside) {
      return LayerNodes{nodes[0] == index ? outside : nodes[0],
                        nodes[1] == index ? inside : nodes[1]};
    };
    if (coplanar(*part.support, *node.plane)) {
      const bool alike = (facing(*part.support, *node.plane) > 0) != flipped;
      nodes = alike ? moved(node.front, node.back) : moved(node.back, node.front);
      continue;
    }
    const Sides sides(polygon, *node.plane, arena);
    if (sides.straddles()) {
      const Halves halves = split(polygon, *node.plane, sides, arena);
      waiting = arena.copy(
          Split{polygon, halves.back, moved(node.back, node.back), pieces.size(), waiting});
      polygon = halves.front;
    }
    nodes = sides.front > 0 ? moved(node.front, node.front) : moved(node.back, node.back);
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
                                               std::span<const std::array<std::uint32_t, 2>> pairs,
                                               Operation operation, Job& job) {
  if (pairs.empty()) return nullptr;
  const std::size_t second = trees[0].count();
  Vector<Layers> cuts(second + trees[1].count(), no_layer);
  Arena scratch;
  for (const auto& [i, j] : pairs) {
    if (cuts[i] == both_layers && cuts[j] == both_layers) continue;
    job.checkpoint();
    scratch.reset();
    const FacePolygon a(trees[0].face(i)), b(trees[1].face(j - second));
    const Cut cut = cut_between(a, b, scratch);
    if (cut.layers[0] == no_layer && cut.layers[1] == no_layer) continue;
    Box box = cut.ends[0].box();
    box.include(cut.ends[1].box());
    if (!overlap(box, cell)) continue;
    const Layers layers = std::max(cut.layers[0], cut.layers[1]);
    cuts[i] = std::max(cuts[i], layers);
    cuts[j] = std::max(cuts[j], layers);
  }
  if (std::ranges::max(cuts) == no_layer) return nullptr;

  Box bounds = trees[0].node()->bounds;
  bounds.include(trees[1].node()->bounds);
  PlaneTrees forest(cell, bounds, job);
  const PlaneTree first = forest.expand(trees[0]);
  const PlaneTree merged = forest.merge(first, forest.expand(trees[1]), operation);
  job.count(forest.work());
  return std::make_unique<MergedCell>(merged, first, std::move(forest).take_planes(),
                                      std::move(cuts));
}

}  // namespace cleave
