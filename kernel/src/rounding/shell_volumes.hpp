#pragma once

#include "mesh/edge_rings.hpp"
#include "mesh/faces.hpp"

namespace cleave {

// The sets of faces that are joined through edges, measured in doubles after scaling. If all are
// open, none is measured.
struct ShellVolumes {
  struct Shell {
    Point corner;        // One of its vertices, not scaled.
    double volume = 0;   // Negative for a cavity.
    double error = 0;    // A bound on that of the volume.
    double squares = 0;  // The sum over its triangles of a bound on the longest side, squared.
    bool open = false;
  };

  Vector<Shell> all;
  Vector<std::uint32_t> shell_of;

  ShellVolumes(const Faces& faces, const EdgeRings& rings, double scale);
};

}  // namespace cleave
