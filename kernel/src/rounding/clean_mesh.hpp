#pragma once

#include "bsp/tree.hpp"
#include "cleave/export.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The boundary of the bounded solid whose root is `tree`, as docs/guarantees.md promises it.
Mesh clean_mesh(const Tree& tree, const ExportOptions& options, Job& job, double share);

}  // namespace cleave
