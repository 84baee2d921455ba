#pragma once

#include "bsp/tree.hpp"
#include "merge/operation.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The regularised boolean of two solids. `share` is the part of the job's progress that it makes.
// `space` is the root's cell, which is all that the trees describe.
Tree merge(const Tree& a, const Tree& b, Operation operation, Job& job, double share,
           const Box& space = Box::everything());

}  // namespace cleave
