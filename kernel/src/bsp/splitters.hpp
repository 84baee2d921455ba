#pragma once

#include "bsp/plane_tree.hpp"

namespace cleave {

// The planes above a node, nearest first, and the side of each that the node is on.
struct Lineage {
  const Plane* plane;
  bool in_front;
  const Lineage* parent;
};

struct SplitChoice {
  const FacePart* part;
  std::optional<Wall> wall = {};  // To be tried before the part's plane.
};

// `parts` is not empty.
SplitChoice choose_splitter(std::span<const FacePart> parts, const Lineage* lineage,
                            const BuildRules& rules);

}  // namespace cleave
