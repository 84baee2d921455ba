#pragma once

#include "mesh/contact_search.hpp"
#include "mesh/float_bounds.hpp"
#include "mesh/frame.hpp"
#include "mesh/patches.hpp"

namespace cleave {

// A tree of boxes over each patch's triangles, and one over the patches. Its coordinates are turned
// to the part's own axes, and scaled to at most 1/2.
class PatchTree {
 public:
  struct Node {
    FloatBox box;
    std::uint32_t first;  // The first child; for a leaf, its face.
    std::uint32_t hub;    // A vertex of every triangle below, or no_index.
    std::uint32_t faces : 28;
    std::uint32_t children : 3;
    std::uint32_t flagged : 1;
    std::uint32_t turned : 31;  // One more than the index of its turned box, or 0.
    std::uint32_t in_patch : 1;

    [[nodiscard]] bool is_leaf() const { return children == 0; }
  };

  PatchTree(const Patches& patches, const ContactSearch& search);

  [[nodiscard]] const Node& root() const { return root_; }
  [[nodiscard]] std::span<const Node> children(const Node& node) const {
    return {&nodes_[node.first], node.children};
  }
  [[nodiscard]] Lanes position(std::uint32_t vertex) const { return positions_[vertex]; }

  // The closest-fitting box that is to be had for the node.
  [[nodiscard]] TurnedBox turned_box(const Node& node) const;

 private:
  struct Item {
    Point centre;
    std::uint32_t index;
  };

  // A node, and the sum of its triangles' box areas.
  struct Subtree {
    Node node;
    float areas;
  };

  void place_vertices();
  [[nodiscard]] Faces local_faces() const { return {points_, search_.faces().triangles}; }
  [[nodiscard]] Subtree leaf(std::uint32_t face) const;
  template <class MakeLeaf>
  Subtree build(std::span<Item> items, std::uint32_t& next_node, const MakeLeaf& make_leaf);
  void add_turned_box(Node& node);
  void include_triangles(const Node& node, TurnedBox& box) const;

  const ContactSearch& search_;
  Vector<Point> points_;
  Vector<Lanes> positions_;  // The same in floats.
  Vector<std::uint32_t> valences_;
  Vector<Node> nodes_;
  Node root_;
  std::mutex mutex_;  // Guards turned_boxes_ while they are made.
  Vector<TurnedBox> turned_boxes_;
};

}  // namespace cleave
