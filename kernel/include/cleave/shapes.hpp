// Primitives. Round ones have OpenSCAD's corners: on the true surface, and starting from the x
// axis.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cleave/region.hpp"
#include "cleave/solid.hpp"

namespace cleave {

/// Past these, a call that makes a shape throws ErrorCode::limit_exceeded at once.
/// @{
inline constexpr int max_segments = 100'000;  ///< Of a circle, a revolution or an extrusion.
inline constexpr int max_shape_triangles = 20'000'000;
/// @}

/// A radius or a height is from 1e-150 to 1e150, or is 0, which gives an empty shape. There are at
/// least 3 segments. Anything else throws ErrorCode::invalid_argument.
/// @{

/// No coordinate of `min` may exceed that of `max`. A flat box is empty.
[[nodiscard]] Solid make_box(const Vec3& min, const Vec3& max);

/// About the origin, with (segments + 1) / 2 rings around the z axis and flat poles.
[[nodiscard]] Solid make_sphere(double radius, int segments = 32, const Context& context = {});

/// Around the z axis, from 0 to `height`.
[[nodiscard]] Solid make_cylinder(double radius, double height, int segments = 32);

/// Around the z axis, from 0 to `height`. One radius may be 0, for a tip.
[[nodiscard]] Solid make_cone(double bottom_radius, double top_radius, double height,
                              int segments = 32);

[[nodiscard]] Region make_rectangle(const Vec2& min, const Vec2& max);

/// About the origin.
[[nodiscard]] Region make_circle(double radius, int segments = 32);
/// @}

/// The points behind all of `planes`, exactly: a level editor's brush. It may be empty or
/// unbounded, and has the limits of half_space().
[[nodiscard]] Solid make_brush(std::span<const OrientedPlane> planes, const Context& context = {});

/// The solid that these faces bound. Each lists indices into `points`, counter-clockwise from
/// outside, and may be non-convex or slightly bent. It is checked and mended, and fails, as in
/// Solid::from_mesh().
[[nodiscard]] Solid make_polyhedron(std::span<const Vec3> points,
                                    std::span<const std::vector<std::uint32_t>> faces,
                                    const ImportOptions& options = {}, const Context& context = {});

}  // namespace cleave
