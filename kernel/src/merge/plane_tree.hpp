// The lower levels of a solid's BSP tree, fully expanded: each node is the plane of a face. These
// are the algorithms of Thibault and Naylor (1987) and of Naylor, Amanatides and Thibault (1990),
// as published. A convex solid gives a tree as deep as it has faces, so none of them recurses.
#pragma once

#include <array>

#include "bsp/tree.hpp"
#include "merge/operation.hpp"
#include "runtime/job.hpp"

namespace cleave {

struct PlaneNode;

// A node and a complement bit; or, with no node, a cell that is inside if the bit is set.
struct PlaneTree {
  const PlaneNode* node = nullptr;
  bool complemented = false;

  [[nodiscard]] bool is_cell() const { return node == nullptr; }
  [[nodiscard]] PlaneTree complemented_if(bool flip) const { return {node, complemented != flip}; }
  [[nodiscard]] PlaneTree front() const;
  [[nodiscard]] PlaneTree back() const;
  friend bool operator==(const PlaneTree&, const PlaneTree&) = default;
};

struct PlaneNode {
  // The part of the node's plane within the node's region: the papers' sub-hyperplane.
  Polygon section;
  PlaneTree front, back;
};

inline PlaneTree PlaneTree::front() const { return node->front.complemented_if(complemented); }
inline PlaneTree PlaneTree::back() const { return node->back.complemented_if(complemented); }

// Builds and merges trees within one cell. They live as long as it does.
class PlaneTrees {
 public:
  // `bounds` holds all parts of faces within `cell`.
  PlaneTrees(const Box& cell, const Box& bounds, Job& job);

  // The tree of a pending tree's faces. It is right within the cell, and says nothing of the rest.
  PlaneTree expand(const Tree& pending);

  struct Halves {
    PlaneTree front, back;
  };
  // The tree's parts on either side of `section`, which spans the tree's region.
  Halves partition(PlaneTree tree, const Polygon& section);

  PlaneTree merge(PlaneTree a, PlaneTree b, Operation operation);

  [[nodiscard]] const MergeStatistics& work() const { return work_; }

  // Hands over the planes that the nodes name.
  Vector<Ref<Plane>> take_planes() && { return std::move(planes_); }

 private:
  Polygon box_section(const Plane& plane);
  PlaneNode* add_node(PlaneTree& slot, const Polygon& section, PlaneTree front, PlaneTree back);

  Box cell_;
  Job& job_;
  Arena arena_;
  std::array<Triple<const Plane*>, 2> walls_;  // Low and high, around the cell's faces.
  Vector<Ref<Plane>> planes_;
  MergeStatistics work_;
};

}  // namespace cleave
