#pragma once

#include <vector>

#include "cleave/solid.hpp"

namespace cleave {

struct CompareOptions {
  /// Ignores each piece of the difference that has no room for an axis-aligned cube of this side.
  /// So a layer thinner than this is ignored, and one over 1.74 times as thick never is. The cube
  /// is probed at 27 points, which thin layers half a side apart can also hold.
  double tolerance = 0;
};

struct Comparison {
  bool same = true;           ///< Whether there are no pieces.
  std::vector<Solid> pieces;  ///< The connected parts of the symmetric difference, largest first.
  Solid difference;           ///< Their union.
};

/// Says where two bounded solids differ, however their faces are divided. With no tolerance, `same`
/// is same_set(a, b).
///
/// Throws Error with ErrorCode::invalid_argument if the tolerance is negative or not finite, or
/// with unbounded, limit_exceeded or cancelled.
[[nodiscard]] Comparison compare_solids(const Solid& a, const Solid& b,
                                        const CompareOptions& options = {},
                                        const Context& context = {});

}  // namespace cleave
