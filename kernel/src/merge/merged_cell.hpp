#pragma once

#include <memory>

#include "merge/outcome.hpp"
#include "merge/plane_merge.hpp"

namespace cleave {

// Puts `whole` back in place of the pieces from `first` on, if they are its halves and share a
// fate.
inline void rejoin_halves(const Polygon& whole, std::size_t first, Vector<FatedPiece>& pieces) {
  if (pieces.size() != first + 2 || pieces[first].fate != pieces.back().fate) return;
  pieces.pop_back();
  pieces.back().polygon = whole;
}

// What is kept of a contested cell that was merged node by node: the planes and labels of the
// merged tree, and of operand 0's.
class MergedCell {
 public:
  MergedCell(PlaneTree merged, PlaneTree first, Vector<Ref<Plane>> planes, Vector<Layers> cuts);

  // both_layers if a face of the other operand may pass through a face within the cell, and
  // no_layer if none cuts it or is cut by it. Faces are numbered as in a Contest.
  [[nodiscard]] Layers layers_cut(std::size_t face) const { return cuts_[face]; }

  // Appends the pieces of `part`, which lies in the cell and belongs to a face of `operand`.
  void classify(const Polygon& part, int operand, bool flipped, Arena& arena,
                Vector<FatedPiece>& pieces) const;

 private:
  // Indices 0 and 1 are the outside and the inside.
  struct Node {
    const Plane* plane;
    std::uint32_t front, back;
  };

  std::uint32_t store(PlaneTree tree);
  void label(const Polygon& part, std::uint32_t root, bool flipped, Arena& arena,
             Vector<FatedPiece>& pieces) const;

  Vector<Ref<Plane>> planes_;
  Vector<Layers> cuts_;
  Vector<Node> nodes_;
  std::uint32_t merged_, first_;
};

// Returns null if none of `pairs` cut each other within the cell: no face then changes its fate
// there, and a winding number tells that fate.
std::unique_ptr<MergedCell> merge_node_by_node(const std::array<Tree, 2>& trees, const Box& cell,
                                               std::span<const std::array<std::uint32_t, 2>> pairs,
                                               Operation operation, Job& job);

}  // namespace cleave
