#pragma once

#include "merge/plan.hpp"

namespace cleave {

// Finds the pairs of faces of two pending trees that may cut each other, and decides the fate of
// each face that plainly keeps clear of the other tree in `cell`, or has a twin there.
Contest examine(const std::array<Tree, 2>& trees, const Box& cell, Operation operation, Job& job);

}  // namespace cleave
