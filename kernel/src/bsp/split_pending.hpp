// Dealing a list of faces to the two sides of a wall.
#pragma once

#include "bsp/tree.hpp"

namespace cleave {

struct TreeHalves {
  Tree low, high;
};

// Which sides of a wall a face meets.
enum Reach : std::uint8_t { reaches_low = 1, reaches_high = 2, reaches_both = 3 };

// `face` must meet `cell` and lie in `box`.
Reach reach_across(Face face, const Box& box, const Box& cell, Wall wall);
inline Reach reach_of(Face face, const Box& box, const Box& cell, Wall wall) {
  const int low = box.low[wall.axis] <= wall.value ? reaches_low : 0;
  const int high = box.high[wall.axis] > wall.value ? reaches_high : 0;
  return low + high == reaches_both ? reach_across(face, box, cell, wall)
                                    : static_cast<Reach>(low + high);
}

// The halves of a pending node, whose cell `wall` divides.
TreeHalves split_pending(const Node& node, const Box& cell, Wall wall);

}  // namespace cleave
