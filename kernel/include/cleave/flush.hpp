#pragma once

#include <span>
#include <vector>

#include "cleave/solid.hpp"

namespace cleave {

/// Returns `solids` with the faces that were meant to be flush made exactly so. A boolean of the
/// results then leaves no skin or crack there.
///
/// Each solid yields to those before it in the list: its vertices go to theirs, and its faces onto
/// theirs, where they are within `tolerance`. A solid with nothing that near another, an unbounded
/// one, and all of them if `tolerance` is 0, are returned as they are. docs/guarantees.md says how
/// far faces move.
///
/// Throws Error with ErrorCode::invalid_argument if `tolerance` is negative or not finite, and
/// otherwise as Solid::to_mesh does.
[[nodiscard]] std::vector<Solid> make_flush(std::span<const Solid> solids, double tolerance,
                                            const Context& context = {});

}  // namespace cleave
