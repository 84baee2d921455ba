#pragma once

#include <span>

#include "geometry/point.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The boundary of the convex hull. Its vertices are exactly the extreme points, and it is empty if
// all points lie in one plane.
Mesh hull_mesh(std::span<const Point> points, Job& job);

// The extreme points of the shadow on z = 0, counter-clockwise. There are under three if the
// shadow has no area.
Vector<Point> hull_outline(Vector<Point> points);

}  // namespace cleave
