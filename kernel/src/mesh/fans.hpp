// The fans of triangles round each vertex. Giving each fan its own vertex makes a closed surface
// manifold by index, without moving or adding a point.
#pragma once

#include "mesh/edge_rings.hpp"
#include "mesh/faces.hpp"

namespace cleave {

class Fans {
 public:
  // Only the first `own_vertices` need have all their triangles in `faces`; the rest are left be.
  Fans(const Faces& faces, const EdgeRings& rings, Job& job, std::uint32_t own_vertices = no_index);

  [[nodiscard]] bool any_pinch() const { return !copies_.empty(); }

  // Appends a copy of a vertex for each fan but its first, and has the triangles use them. The
  // faces are those of `mesh` from `first_triangle` on, and their vertex 0 is its `first_vertex`.
  void separate(Mesh& mesh, std::uint32_t first_triangle, std::uint32_t first_vertex) const;

 private:
  void pair_round_edge(std::span<const HalfEdge> ring);
  void part_doubled_edges(std::span<const HalfEdge> ring);
  void label(HalfEdge first, std::uint32_t fan);
  void label_copy(HalfEdge first);

  Faces faces_;
  std::uint32_t own_vertices_;
  Vector<HalfEdge> mates_;      // The opposite half-edge, or no_index.
  Vector<std::uint32_t> fans_;  // Of each half-edge's start: 0, or one more than its copy's index.
  Vector<std::uint32_t> copies_;  // The vertex of each further fan.
};

}  // namespace cleave
