#pragma once

#include <vector>

#include "cleave/solid.hpp"

namespace cleave {

/// Divides `solid` into convex cells that do not overlap: the inside leaves of a BSP tree that is
/// built to have few, though not the fewest. A convex solid gives one cell, and the empty one none.
///
/// The cells are exact until each corner is rounded to the nearest double, so a mesh is convex only
/// to within that rounding. A cell that rounding leaves with under four corners is left out.
///
/// Throws Error with ErrorCode::unbounded, limit_exceeded or cancelled.
[[nodiscard]] std::vector<Mesh> convex_cells(const Solid& solid, const Context& context = {});

}  // namespace cleave
