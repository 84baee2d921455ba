#pragma once

#include "bsp/tree.hpp"
#include "merge/operation.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The regularised boolean of two solids. `share` is the part of the job's progress that it makes.
Tree merge(const Tree& a, const Tree& b, Operation operation, Job& job, double share);

}  // namespace cleave
