#pragma once

#include "mesh/copies.hpp"
#include "mesh/sheets.hpp"

namespace cleave {

// Divides a closed surface into shells: sets of faces that are closed on their own. Bodies that
// touch along edges stay apart where that is plain. `copies` may be null if all edges are twins.
Partition find_shells(const Draft& draft, const Copies* copies);

struct Volume {
  int sign;     // Exact.
  double size;  // The magnitude, roughly; never NaN.
};

Volume volume_of(const Draft& draft, std::span<const std::uint32_t> shell);

}  // namespace cleave
