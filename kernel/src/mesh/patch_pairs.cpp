// Descends the patch tree against itself, always opening the larger of two nodes, and never pairing
// a patch with itself. A triangle that is larger than the node it meets cannot be opened, so it
// goes down that node with slabs that fit it better than its box.
#include "mesh/patch_pairs.hpp"

#include <optional>

#include "mesh/patch_tree.hpp"

namespace cleave {
namespace {

using PatchNode = PatchTree::Node;
using NodePair = std::array<const PatchNode*, 2>;

class Descent {
 public:
  // Given `deferred`, it lists small pairs of nodes there in place of searching them.
  Descent(const PatchTree& tree, ContactSearch& search, Vector<NodePair>* deferred = nullptr)
      : tree_(tree), search_(search), triangles_(search.faces().triangles), deferred_(deferred) {}

  void visit(const NodePair& pair) {
    if (pair[0] == pair[1]) return within(*pair[0]);
    between(*pair[0], *pair[1]);
  }

 private:
  struct Probe {
    const PatchNode& leaf;
    Triangle triangle;
    TriangleSlabs slabs;
    std::optional<TurnedBox> turned = {};
  };

  bool defers(const PatchNode& a, const PatchNode& b) {
    if (deferred_ == nullptr) return false;
    const std::size_t small = std::clamp<std::size_t>(triangles_.size() / 4, 256, 2048);
    if (std::size_t{a.faces} + b.faces > small) return false;
    deferred_->push_back({&a, &b});
    return true;
  }

  // The children whose boxes meet `box`. Counting them first spares a branch on each.
  struct Hits {
    std::array<const PatchNode*, 8> nodes;
    std::size_t count = 0;

    Hits(std::span<const PatchNode> children, const FloatBox& box) {
      for (const PatchNode& child : children) {
        nodes[count] = &child;
        count += child.box.meets(box) ? 1 : 0;
      }
    }
    [[nodiscard]] auto begin() const { return nodes.begin(); }
    [[nodiscard]] auto end() const { return nodes.begin() + count; }
  };

  void within(const PatchNode& node) {
    if (node.in_patch != 0 || node.flagged == 0 || defers(node, node)) return;
    search_.job().checkpoint();
    const auto children = tree_.children(node);
    for (std::size_t i = 0; i < children.size(); ++i) {
      within(children[i]);
      for (const PatchNode* other : Hits(children.first(i), children[i].box))
        between(*other, children[i]);
    }
  }

  void between(const PatchNode& a, const PatchNode& b) {
    if ((a.flagged | b.flagged) == 0 || (a.hub == b.hub && a.hub != no_index)) return;
    if (a.is_leaf() && b.is_leaf()) {
      if (!share_a_corner(triangles_[a.first], triangles_[b.first])) search_.test(a.first, b.first);
      return;
    }
    if (defers(a, b)) return;
    const bool a_is_larger = a.box.girth() > b.box.girth();
    const PatchNode &larger = a_is_larger ? a : b, &smaller = a_is_larger ? b : a;
    if (larger.is_leaf()) return start_probe(larger, smaller);
    if ((a.turned | b.turned) != 0) {
      if (smaller.is_leaf()) return start_probe(smaller, larger);
      if (are_apart(tree_.turned_box(a), tree_.turned_box(b))) return;
    }
    for (const PatchNode* child : Hits(tree_.children(larger), smaller.box))
      between(*child, smaller);
  }

  void start_probe(const PatchNode& leaf, const PatchNode& node) {
    const Triangle& t = triangles_[leaf.first];
    Probe probe = {leaf, t, {tree_.position(t[0]), tree_.position(t[1]), tree_.position(t[2])}};
    descend(probe, node);
  }

  void descend(Probe& probe, const PatchNode& node) {
    if (has_corner(probe.triangle, node.hub) || !probe.slabs.meets(node.box)) return;
    if (node.turned != 0) {
      search_.job().checkpoint();
      if (!probe.turned) probe.turned = tree_.turned_box(probe.leaf);
      if (are_apart(*probe.turned, tree_.turned_box(node))) return;
    }
    for (const PatchNode* child : Hits(tree_.children(node), probe.leaf.box)) {
      if ((probe.leaf.flagged | child->flagged) == 0) continue;
      if (!child->is_leaf()) {
        descend(probe, *child);
        continue;
      }
      const Triangle& t = triangles_[child->first];
      if (!share_a_corner(probe.triangle, t) &&
          probe.slabs.meets(tree_.position(t[0]), tree_.position(t[1]), tree_.position(t[2]))) {
        search_.test(probe.leaf.first, child->first);
      }
    }
  }

  const PatchTree& tree_;
  ContactSearch& search_;
  std::span<const Triangle> triangles_;
  Vector<NodePair>* deferred_;
};

}  // namespace

void search_between_patches(const Patches& patches, ContactSearch& search) {
  const PatchTree tree(patches, search);
  Vector<NodePair> tasks;
  Descent(tree, search, &tasks).visit({&tree.root(), &tree.root()});
  search.job().for_chunks(tasks.size(), 8, [&](std::size_t begin, std::size_t end) {
    Descent descent(tree, search);
    for (std::size_t i = begin; i < end; ++i) descent.visit(tasks[i]);
  });
}

}  // namespace cleave
