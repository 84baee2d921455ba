#pragma once

#include "boundary/whole_triangles.hpp"
#include "bsp/tree.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The boundary of a solid, as a closed mesh with each coordinate rounded to the nearest double.
// Points that differ stay different vertices, even if they round alike.
//
// The vertices from `first_rim` on are those on or beside a cut. The triangles from `first_band` on
// are those that have such a vertex; all others are input triangles.
struct Boundary {
  Mesh mesh;
  std::uint32_t first_rim = 0, first_band = 0;
  Vector<std::uint8_t> inexact;  // For each rim vertex, whether rounding may have moved it.
  Vector<std::uint8_t>
      redrawn;  // Once the band is thinned out: whether each triangle got other corners.
  bool all_inexact = false;  // Whether it may have moved the other vertices too.
  bool has_inner_cuts =
      false;             // Whether some cut face may have the solid on both sides of its plane.
  WholeTriangles whole;  // It borrows the tree's sources.

  Boundary(const Tree& tree, bool with_origins, Job& job, double share);

  [[nodiscard]] bool is_exact() const {
    return !all_inexact && !std::ranges::contains(inexact, 1) && !std::ranges::contains(redrawn, 1);
  }
};

}  // namespace cleave
