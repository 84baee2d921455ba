#pragma once

#include <memory>

#include "merge/outcome.hpp"
#include "merge/plane_merge.hpp"

namespace cleave {

// What is kept of a contested cell that was merged node by node: the planes and labels of the
// merged tree, and of operand 0's.
class MergedCell {
 public:
  MergedCell(PlaneTree merged, PlaneTree first, Vector<Ref<Plane>> planes);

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
  Vector<Node> nodes_;
  std::uint32_t merged_, first_;
};

std::unique_ptr<MergedCell> merge_node_by_node(const std::array<Tree, 2>& trees, const Box& cell,
                                               Operation operation, Job& job);

}  // namespace cleave
