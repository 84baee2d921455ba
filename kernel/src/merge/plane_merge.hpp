// Merging of face-plane trees node by node, as Naylor, Amanatides and Thibault (1990) published it.
#pragma once

#include <array>

#include "bsp/enclosure.hpp"
#include "bsp/tree.hpp"
#include "merge/operation.hpp"

namespace cleave {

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
  Vector<Ref<Plane>> take_planes() && { return std::move(forest_).take_planes(); }

 private:
  PlaneNode* add_node(PlaneTree& slot, const Polygon& section, PlaneTree front, PlaneTree back);

  Box cell_;
  Job& job_;
  PlaneForest forest_;
  Arena& arena_ = forest_.arena();
  Enclosure space_;
  MergeStatistics work_;
};

}  // namespace cleave
