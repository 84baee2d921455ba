// Thickness is found by erosion: a solid is intersected with shifted copies of itself, and only
// the middles of its thick parts survive. Volume over area would be simpler, but a real defect that
// joins a wide skin of rounding error would vanish in that average.
#include "cleave/compare.hpp"

#include <algorithm>
#include <cmath>

#include "cleave/error.hpp"
#include "cleave/queries.hpp"
#include "cleave/shapes.hpp"
#include "inspect/pulled_copy.hpp"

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

// A solid that holds every cube of side `tolerance` in which `a` and `b` differ. Where one is a
// rounded copy of the other, that is found without cutting each face by its near twin: such a cube,
// less the move on each side, is in the difference from a copy whose vertices were moved to match.
Solid room_for_cubes(const Solid& a, const Solid& b, double tolerance, const Context& context) {
  const std::optional<PulledCopy> copy = pulled_onto(b, a, tolerance / 8, context);
  if (!copy || !(copy->move < tolerance / 4)) return complement({});
  const double step = (1 - 0x1p-50) * (tolerance / 2 - copy->move);
  const Solid centres = eroded(symmetric_difference(a, copy->solid, context), step, context);
  if (centres.is_empty()) return {};
  const auto [min, max] = centres.bounds();
  const double margin = tolerance + 4 * copy->move;
  return make_box({min.x - margin, min.y - margin, min.z - margin},
                  {max.x + margin, max.y + margin, max.z + margin});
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
  Context quiet = context;
  quiet.progress = {};
  const Solid room = tolerance > 0 ? room_for_cubes(a, b, tolerance, quiet) : complement({});
  if (room.is_empty()) return {};
  const Solid all = symmetric_difference(a, b, context);
  const Solid core =
      tolerance > 0 ? eroded(intersect(all, room, quiet), tolerance / 2, quiet) : all;
  if (core.is_empty()) return {};

  std::vector<Solid> pieces = components(all, quiet);
  const auto is_thin = [&](const Solid& piece) { return !overlaps(piece, core, quiet); };
  const bool dropped = tolerance > 0 && std::erase_if(pieces, is_thin) > 0;
  std::ranges::stable_sort(pieces, std::greater(), &Solid::volume);
  Solid difference = dropped ? unite(pieces, quiet) : all;
  return {false, std::move(pieces), std::move(difference)};
}

}  // namespace cleave
