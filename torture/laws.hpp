#pragma once

#include "torture/case.hpp"

namespace cleave::torture {

// Judges cleave on a case, in this process. Each step must agree with the full-tree merge and obey
// the laws of sets and of volume, and the result must export as a clean mesh of the same volume.
[[nodiscard]] Verdict judge_by_laws(const Case& problem);

}  // namespace cleave::torture
