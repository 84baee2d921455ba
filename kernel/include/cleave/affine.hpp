#pragma once

#include <array>

namespace cleave {

/// The map that takes p to (rows[0] . q, rows[1] . q, rows[2] . q), where q is (p.x, p.y, p.z, 1).
struct Affine {
  std::array<std::array<double, 4>, 3> rows = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

  friend bool operator==(const Affine&, const Affine&) = default;
};

}  // namespace cleave
