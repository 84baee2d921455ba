#pragma once

#include "rounding/losses.hpp"

namespace cleave {

// A clean mesh near `boundary`, for when the quick proof fails. `start` is the boundary, perhaps
// thinned out, and `losses` measures against it. If it `is_exact`, rounding moves nothing.
Mesh mended_mesh(const Mesh& boundary, Snapped start, bool is_exact, Losses& losses,
                 ExportReport& report, Job& job);

}  // namespace cleave
