#pragma once

#include "bsp/tree.hpp"
#include "runtime/job.hpp"

namespace cleave {

// Does to root trees what make_flush() promises.
void make_trees_flush(std::span<Tree> trees, double tolerance, Job& job);

}  // namespace cleave
