// Thickness is found by erosion: a solid is intersected with shifted copies of itself, and only
// the middles of its thick parts survive. Volume over area would be simpler, but a real defect that
// joins a wide skin of rounding error would vanish in that average.
#include "cleave/compare.hpp"

#include <algorithm>
#include <cmath>

#include "cleave/error.hpp"
#include "cleave/queries.hpp"

namespace cleave {
namespace {

// The points p for which the solid holds p + (i, j, k) * step for all i, j and k from -1 to 1.
Solid eroded(Solid solid, double step, const Context& context) {
  for (const double shift : {step, -step}) {
    for (int axis = 0; axis < 3 && !solid.is_empty(); ++axis) {
      Affine map;
      map.rows[axis][3] = shift;
      solid = intersect(solid, solid.transformed(map), context);
    }
  }
  return solid;
}

}  // namespace

Comparison compare_solids(const Solid& a, const Solid& b, const CompareOptions& options,
                          const Context& context) {
  const double tolerance = options.tolerance;
  if (!(tolerance >= 0 && std::isfinite(tolerance))) {
    throw Error(ErrorCode::invalid_argument, "the tolerance must be finite and not negative");
  }
  if (!a.is_bounded() || !b.is_bounded()) {
    throw Error(ErrorCode::unbounded, "only bounded solids can be compared");
  }
  const Solid all = symmetric_difference(a, b, context);
  Context quiet = context;
  quiet.progress = {};
  const Solid core = tolerance > 0 ? eroded(all, tolerance / 2, quiet) : all;
  if (core.is_empty()) return {};

  std::vector<Solid> pieces = components(all, quiet);
  const auto is_thin = [&](const Solid& piece) { return !overlaps(piece, core, quiet); };
  const bool dropped = tolerance > 0 && std::erase_if(pieces, is_thin) > 0;
  std::ranges::stable_sort(pieces, std::greater(), &Solid::volume);
  Solid difference = dropped ? unite(pieces, quiet) : all;
  return {false, std::move(pieces), std::move(difference)};
}

}  // namespace cleave
