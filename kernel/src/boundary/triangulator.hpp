#pragma once

#include "boundary/delaunay.hpp"
#include "boundary/sweep.hpp"

namespace cleave {

// Triangulates faces one after another, reusing its scratch memory.
class Triangulator {
 public:
  explicit Triangulator(Job& job) : job_(job), sweep_(job) {}

  // Adds triangles that cover `fragments`, which lie in one plane and face the same way.
  void cover(std::span<const Face> fragments, Patch& patch);

  // The same, and makes them the face's constrained Delaunay triangulation.
  void cover_evenly(std::span<const Face> fragments, Patch& patch);

 private:
  Job& job_;
  Sweep sweep_;
  DelaunayFlips flips_;
};

}  // namespace cleave
