#pragma once

#include "mesh/faces.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The triangles near the flagged ones, as a mesh of their own.
struct Vicinity {
  Vector<Point> vertices;
  Vector<Triangle> triangles;
  Vector<std::uint8_t> flagged;
  Vector<std::uint32_t> faces;  // What each triangle was, in rising order.
};

// Keeps at least every triangle whose box meets a flagged triangle's.
Vicinity vicinity_of(const Faces& faces, std::span<const std::uint8_t> flagged, Job& job);

}  // namespace cleave
