// Questions about whole solids, and the operations with planes. Each call with a Context throws
// Error with ErrorCode::cancelled or ErrorCode::limit_exceeded.
#pragma once

#include <array>
#include <vector>

#include "cleave/oriented_plane.hpp"
#include "cleave/solid.hpp"

namespace cleave {

/// Whether the solids have some volume in common: exactly !intersect(a, b).is_empty(). Solids that
/// only touch do not overlap. It builds no result, and stops at the first proof.
[[nodiscard]] bool overlaps(const Solid& a, const Solid& b, const Context& context = {});

/// Whether all of `inner` lies in `outer`, where it may touch the boundary: exactly
/// subtract(inner, outer).is_empty().
[[nodiscard]] bool contains(const Solid& outer, const Solid& inner, const Context& context = {});

/// Returns all that lies behind `plane`, so that the plane's normal points out of it.
///
/// Half-spaces obey every set law exactly. Intersecting a bounded solid with one, or subtracting
/// one from it, is an ordinary boolean. Any other result is kept as a formula of at most 256
/// half-spaces and 4096 operands and operations; past that a boolean throws
/// ErrorCode::limit_exceeded. So does any use of a formula whose planes meet beyond 1e299.
[[nodiscard]] Solid half_space(const OrientedPlane& plane);

struct SolidHalves {
  Solid front, back;
};

/// Returns the parts of `solid` on either side of `plane`. Together they are exactly `solid`.
[[nodiscard]] SolidHalves split(const Solid& solid, const OrientedPlane& plane,
                                const Context& context = {});

/// Returns the connected parts of `solid`, exactly, each with its cavities. Bodies that touch, even
/// in one point, are one part. The order is the same on every run.
///
/// Throws Error with ErrorCode::unbounded if `solid` is.
[[nodiscard]] std::vector<Solid> components(const Solid& solid, const Context& context = {});

/// At a density of 1. All are zero for the empty solid.
struct MassProperties {
  double volume = 0;
  Vec3 centre = {};
  /// About `centre`: [0][0] is the integral of y^2 + z^2, and [0][1] that of -x y.
  std::array<std::array<double, 3>, 3> inertia = {};
};

/// Integrates over the exact solid in twice the precision of a double, and rounds at the end.
///
/// Throws Error with ErrorCode::unbounded if `solid` is.
[[nodiscard]] MassProperties mass_properties(const Solid& solid, const Context& context = {});

}  // namespace cleave
