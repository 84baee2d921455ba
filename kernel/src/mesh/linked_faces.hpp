#pragma once

#include "mesh/disjoint_sets.hpp"
#include "mesh/edge_rings.hpp"

namespace cleave {

// Joins each face to the next round each of its sides for which `links(side)` holds. That must be
// the same for all sides on an edge. A flood fill needs no branch that depends on the mesh.
template <class Links>
DisjointSets linked_faces(const EdgeRings& rings, const Job& job, const Links& links) {
  constexpr std::uint32_t unseen = UINT32_MAX;
  const auto count = static_cast<std::uint32_t>(rings.size() / 3);
  Vector<std::uint32_t> seeds(count, unseen), waiting(count + 1);
  for (std::uint32_t seed = 0; seed < count; ++seed) {
    if (seeds[seed] != unseen) continue;
    waiting[0] = seeds[seed] = seed;
    for (std::size_t next = 0, end = 1; next < end; ++next) {
      job.checkpoint();
      for (const HalfEdge side : sides_of(waiting[next])) {
        const std::uint32_t face = waiting[end] = face_of(links(side) ? rings.next(side) : side);
        end += std::exchange(seeds[face], seed) == unseen ? 1 : 0;
      }
    }
  }
  return DisjointSets(std::move(seeds));
}

// Joins faces through all edges.
inline DisjointSets linked_faces(const EdgeRings& rings, const Job& job) {
  return linked_faces(rings, job, [](HalfEdge /*side*/) { return true; });
}

}  // namespace cleave
