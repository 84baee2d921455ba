// A hierarchy of boxes over a fixed list of items, divided across the longest axis.
#pragma once

#include <numeric>
#include <span>

#include "geometry/point.hpp"
#include "runtime/job.hpp"

namespace cleave {

// Boxes are closed: those that only touch meet.
inline bool boxes_meet(const Box& a, const Box& b) { return !a.clipped_to(b).is_empty(); }

class BoxTree {
 public:
  // Given a job, building uses its threads and stops at its checkpoints.
  explicit BoxTree(Vector<Box> boxes, Job* job = nullptr);

  // Calls `visit(item)` for each item whose box passes `enters`, until one call returns true, and
  // returns whether one did. `enters` must pass every box around one that it passes.
  template <class Enters, class Visit>
  bool any(const Enters& enters, const Visit& visit) const {
    for (std::size_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at++];
      if (!enters(node.box)) {
        at += node.below;
        continue;
      }
      if (node.below != 0) continue;
      for (std::uint32_t i = node.begin; i < node.end; ++i) {
        if (enters(boxes_[items_[i]]) && visit(items_[i])) return true;
      }
    }
    return false;
  }

  template <class Visit>
  void for_each_meeting(const Box& box, const Visit& visit) const {
    any([&](const Box& other) { return boxes_meet(box, other); },
        [&](std::uint32_t item) {
          visit(item);
          return false;
        });
  }

 private:
  // Nodes are stored in pre-order. `below` counts the others of its subtree.
  struct Node {
    Box box;
    std::uint32_t begin, end, below;
  };

  struct Entry;

  static std::size_t split(std::span<Entry> entries);
  Box build(std::span<Entry> entries, std::size_t first, Vector<Node>& nodes, Job* job);

  Vector<Box> boxes_;
  Vector<std::uint32_t> items_;
  Vector<Node> nodes_;
};

}  // namespace cleave
