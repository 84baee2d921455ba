// Winding numbers, counted from a cell's low corner along a path of up to three legs, one along
// each axis. The path is shifted as geometry/cell.hpp describes, so it never meets an edge.
#pragma once

#include <optional>

#include "bsp/tree.hpp"
#include "geometry/box_grid.hpp"
#include "runtime/function_ref.hpp"

namespace cleave {

// How much `face`, which lies in `box`, changes the winding number along `axis`, from the
// coordinate `start` up to `end`.
int crossing(Face face, const Box& box, double start, const Vertex& end, int axis);

// The winding number at the low corner of the part of `cell` above `wall`.
int winding_above(const Tree& tree, const Box& cell, Wall wall);

// The winding number at `point`, which `cell` holds. `tree` is a cell or pending. The boxes of its
// faces may be given.
int winding_at(const Tree& tree, const Box& cell, const Vertex& point, KnownBoxes boxes = {});

// The winding numbers on the two layers of a plane.
struct LayerWindings {
  int front, back;
};

// The winding numbers on either side of `point`, which lies in `plane` and in `cell`. `tree` is a
// cell or pending. Returns nothing if the point is on a face outside that plane: try another.
// Each face that covers the point within the plane is passed to `coincident`.
std::optional<LayerWindings> windings_beside(const Tree& tree, const Box& cell, const Vertex& point,
                                             const Plane& plane, FunctionRef<void(Face)> coincident,
                                             KnownBoxes boxes = {});

}  // namespace cleave
