#pragma once

#include "mesh/edge_rings.hpp"
#include "mesh/faces.hpp"

namespace cleave {

// The sets of faces that are joined through edges, measured in doubles after scaling. If all are
// open, none is measured.
struct ShellVolumes {
  struct Shell {
    Point corner;       // One of its vertices, not scaled.
    double volume = 0;  // Negative for a cavity.
    double error = 0;   // A bound on that of the volume.

    bool open = false;

    void add(const Corners& p, double scale) {
      const Point u = scaled(p[1] - p[0], scale), v = scaled(p[2] - p[0], scale),
                  w = scaled(p[0] - corner, scale);
      const double x = sum_norm(u), y = sum_norm(v);
      // Each product is rounded under 16 times, and each partial sum once.
      volume += dot(cross(u, v), w) * (1.0 / 6);
      error += 0x1p-50 * (x * y * sum_norm(w) + std::abs(volume)) + underflow_error;
    }
  };

  Vector<Shell> all;
  Vector<std::uint32_t> shell_of;

  ShellVolumes(const Faces& faces, const EdgeRings& rings, double scale, const Job& job);
};

}  // namespace cleave
