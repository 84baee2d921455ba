// Booleans of many operands, in an order that keeps each merge small and lets threads share them.
#pragma once

#include "merge/merge.hpp"

namespace cleave {

// `operation` must be associative and commutative. With no trees, the result is its identity.
Tree merge_all(Vector<Tree> trees, Operation operation, Job& job, double share,
               const Box& space = Box::everything());

Tree subtract_all(const Tree& stock, Vector<Tree> tools, Job& job);

}  // namespace cleave
