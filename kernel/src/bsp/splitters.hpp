#pragma once

#include "bsp/plane_tree.hpp"

namespace cleave {

// The planes above a node, nearest first, and the side of each that the node is on.
struct Lineage {
  const Plane* plane;
  bool in_front;
  const Lineage* parent;
  int stalls = 0;  // How many of these planes in a row left nearly all parts on this side.
};

struct SplitChoice {
  const FacePart* part;
  Ref<Plane> divider = {};  // No part's plane. If set, it is to be tried first.
};

// `parts` is not empty.
SplitChoice choose_splitter(std::span<const FacePart> parts, const Lineage* lineage,
                            const BuildRules& rules);

}  // namespace cleave
