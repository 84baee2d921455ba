// Removing the features near a break that are too small for the precision.
#pragma once

#include "cleave/export.hpp"
#include "mesh/faces.hpp"
#include "runtime/job.hpp"

namespace cleave {

struct SnapOptions {
  Precision precision;
  double reach;  // How near is too near, in spacings of the precision.
  double grid;   // If not 0, the vertices also go to a grid of this many spacings: a power of two.
};

// The face that a triangle is part of, and how far along any axis its points have moved from there.
struct Descendant {
  std::uint32_t face;
  double move;
};

struct Snapped {
  Vector<Point> vertices;
  Vector<Triangle> triangles;  // Still closed by index, but perhaps flat.
  Vector<Descendant> descendants;
  std::size_t changes = 0;  // How many vertices were moved, or had an edge moved onto them.

  explicit Snapped(const Faces& faces)
      : vertices(faces.vertices.begin(), faces.vertices.end()),
        triangles(faces.triangles.begin(), faces.triangles.end()),
        descendants(faces.size()) {
    for (std::uint32_t face = 0; face < faces.size(); ++face) descendants[face] = {face, 0};
  }

  [[nodiscard]] Faces faces() const { return {vertices, triangles}; }
};

// Among the `broken` faces and the slivers that hang together with them, merges vertices that are
// too near each other, and bends edges through vertices that are too near them.
Snapped snap(const Faces& faces, std::span<const std::uint32_t> broken, const SnapOptions& options,
             Job& job);

}  // namespace cleave
