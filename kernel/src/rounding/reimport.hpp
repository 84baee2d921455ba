#pragma once

#include "bsp/tree.hpp"
#include "mesh/faces.hpp"
#include "mesh/surface.hpp"

namespace cleave {

// A closed mesh whose vertices were moved, imported again. Unlike a user's mesh it gets no repair:
// whatever has turned inside out or gone flat is no part of the solid.
struct Reimport {
  Surface surface;  // Its origins are never left out.
  Tree solid;       // Its faces have the mesh's origins, or else name triangles of `surface`.
  Vector<std::uint32_t> broken;  // The triangles in contact that are not boundary as a whole.
  bool clean = false;            // Whether all of `surface` is the solid's boundary.

  // The sum of the squares of each triangle's contacts, which the cost of resolving follows.
  double tangle = 0;
  struct TooTangled {};

  // Throws TooTangled, before it resolves anything, if the tangle exceeds `most_tangle`.
  // `known_clear(face, corners)` may vouch for a triangle with these corners that is part of that
  // face of the mesh. No contact is sought between two such.
  Reimport(const Mesh& mesh, Job& job, FunctionRef<bool(std::uint32_t, const Corners&)> known_clear,
           double most_tangle = infinity);
  Reimport(const Mesh& mesh, Job& job)
      : Reimport(mesh, job,
                 [](std::uint32_t /*face*/, const Corners& /*corners*/) { return false; }) {}

  // Whether a triangle of `surface` has these corners, and is in no contact.
  [[nodiscard]] bool is_clear(std::uint32_t face, const Corners& corners) const {
    return touched_[face] == 0 && faces()[face] == corners;
  }

  [[nodiscard]] Faces faces() const { return {surface.vertices, surface.triangles}; }

 private:
  void find_broken();

  Vector<std::uint8_t> touched_;
};

Mesh to_public_mesh(const Faces& faces);

}  // namespace cleave
