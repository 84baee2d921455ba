// Walls that leave one operand with no face on one side, so that the merge is settled there. They
// are guessed in doubles; the partition by them is exact.
#pragma once

#include <optional>

#include "bsp/tree.hpp"

namespace cleave {

// Has all of one box below it and all of the other above.
std::optional<Wall> wall_between(const Box& a, const Box& b);

// Runs along the bounds of one tree, and cuts off more than the `worthwhile` share of all faces.
std::optional<Wall> trimming_wall(const std::array<Tree, 2>& trees, double worthwhile);

// Cuts most faces of `many` off from the large ones of `few`, whose boxes say little. Both are
// pending.
std::optional<Wall> wall_beside_few(const Node& many, const Node& few);

}  // namespace cleave
