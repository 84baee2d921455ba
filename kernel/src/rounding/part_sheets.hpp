#pragma once

#include "rounding/reimport.hpp"
#include "rounding/snap.hpp"

namespace cleave {

// Where broken faces are the two sides of a skin or a crack, moves them apart by about two spacings
// each. Resolving them would only leave new wedges, as thin as before.
Snapped part_sheets(const Reimport& import, Precision precision, Job& job);

// Moves one corner of a broken face, which `seed` picks, a spacing off that face. That can
// part a skin whose corners are all on its rim.
Snapped shake(const Reimport& import, Precision precision, std::uint64_t seed);

}  // namespace cleave
