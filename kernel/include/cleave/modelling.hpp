// Operations that make new corners. A corner of an operand is first rounded to the nearest doubles,
// and so is each new one; all that follows is exact. docs/modelling.md has the rules.
//
// Each throws Error with ErrorCode::invalid_argument for a number that is NaN, infinite or out of
// its range, with unbounded for such a solid, or with limit_exceeded or cancelled.
#pragma once

#include <array>
#include <span>

#include "cleave/shapes.hpp"

namespace cleave {

/// The smallest convex set that holds the operands. Its corners are exactly the extreme points,
/// however many others lie on its sides. It is empty if it would have no volume, or no area.
/// @{
[[nodiscard]] Solid convex_hull(std::span<const Vec3> points, const Context& context = {});
[[nodiscard]] Solid convex_hull(std::span<const Solid> solids, const Context& context = {});
[[nodiscard]] Region convex_hull(std::span<const Vec2> points, const Context& context = {});
[[nodiscard]] Region convex_hull(std::span<const Region> regions, const Context& context = {});
/// @}

struct ExtrudeOptions {
  /// The turn of the top about the z axis, in degrees, clockwise from above as in OpenSCAD.
  double twist = 0;

  /// The size of the top, applied after the twist. Neither factor may be negative.
  Vec2 scale = {1, 1};

  /// The number of layers. 0 means one for each 10 degrees of twist, and at least one.
  int slices = 0;

  /// Puts the middle at z = 0, instead of the bottom.
  bool centred = false;
};

/// Sweeps `region` upwards. With no twist and no scale, this is Region::prism() and rounds nothing.
[[nodiscard]] Solid extrude(const Region& region, double height, const ExtrudeOptions& options = {},
                            const Context& context = {});

struct RevolveOptions {
  /// From -360 to 360 degrees, counter-clockwise from above.
  double angle = 360;

  /// The angle from the x axis at which the sweep begins.
  double start = 0;

  /// Over the whole of `angle`. Each must span under 180 degrees.
  int segments = 32;
};

/// Sweeps `profile` around the z axis, with its x as the radius and its y as the height. It may
/// touch the axis, but must not lie on both sides of it.
[[nodiscard]] Solid revolve(const Region& profile, const RevolveOptions& options = {},
                            const Context& context = {});

/// All sums of a point of `a` and a point of `b`: the union of one hull for each pair of their
/// convex pieces. It is empty if either is. The limit is `max_minkowski_sums` pairs of corners.
/// @{
inline constexpr std::uint64_t max_minkowski_sums = 100'000'000;
[[nodiscard]] Solid minkowski_sum(const Solid& a, const Solid& b, const Context& context = {});
[[nodiscard]] Region minkowski_sum(const Region& a, const Region& b, const Context& context = {});
/// @}

/// What fills the gap where two edges move apart.
enum class OffsetJoin {
  round,    ///< An arc about the corner.
  sharp,    ///< The edges go on until they meet; past a million distances, they are chamfered.
  chamfer,  ///< The edges go on to a cut, as far from the corner as they are.
};

struct OffsetOptions {
  OffsetJoin join = OffsetJoin::round;
  int segments = 32;  ///< That a whole circle would have.
};

/// Moves each edge outwards by `distance`, or inwards if that is negative.
[[nodiscard]] Region offset(const Region& region, double distance,
                            const OffsetOptions& options = {}, const Context& context = {});

/// The shadow of `solid` on the plane z = 0. For the cut by a plane, see slice().
[[nodiscard]] Region projection(const Solid& solid, const Context& context = {});

/// Scales about the origin, exactly, by rounded factors that give the bounds this `size`. Where the
/// size is 0 the axis is left alone, or, if it `follows`, gets the factor of the largest size.
/// @{
[[nodiscard]] Solid resized(const Solid& solid, const Vec3& size, std::array<bool, 3> follows = {});
[[nodiscard]] Region resized(const Region& region, const Vec2& size,
                             std::array<bool, 2> follows = {});
/// @}

}  // namespace cleave
