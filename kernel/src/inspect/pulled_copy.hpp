#pragma once

#include <optional>

#include "cleave/solid.hpp"

namespace cleave {

struct PulledCopy {
  Solid solid;
  double move;  // Of any point of the surface, along any axis, at most.
};

// `solid` with each vertex moved onto the nearest of `target`'s, if that is within `reach`. Faces
// that differed only by rounding are then the same, and a boolean passes over them. Returns nothing
// if few vertices would move.
std::optional<PulledCopy> pulled_onto(const Solid& solid, const Solid& target, double reach,
                                      const Context& context);

}  // namespace cleave
