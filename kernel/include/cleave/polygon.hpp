#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cleave/mesh.hpp"

namespace cleave {

/// Appends `corners.size() - 2` triangles that fill a polygon, or none if it has under three
/// corners. `corners` are indices into `vertices`, in order around the outline.
///
/// The polygon may be non-convex or slightly non-planar, and may reach a hole along a doubled edge.
/// Every corner and outline edge is kept, so a closed mesh stays closed. A simple polygon gets no
/// zero-area triangle. One that crosses itself, or has a bad index or coordinate, still gets its
/// triangles, though they may overlap.
void triangulate_polygon(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                         std::vector<Triangle>& out);

}  // namespace cleave
