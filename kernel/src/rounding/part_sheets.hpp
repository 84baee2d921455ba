#pragma once

#include "rounding/reimport.hpp"
#include "rounding/snap.hpp"

namespace cleave {

// Where broken faces are the two sides of a skin or a crack, moves them apart by about two spacings
// each. Resolving them would only leave new wedges, as thin as before.
Snapped part_sheets(const Reimport& import, Precision precision, Job& job);

}  // namespace cleave
