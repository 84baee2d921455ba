// Round an edge with more than two faces, each is paired with its neighbour across the material, so
// bodies that touch come apart. Two pairs may then still share both their fans, and so one edge by
// index. Exchanging their partners cuts each of those fans in two, so no edge is ever split.
#include "mesh/fans.hpp"

#include "geometry/orientation.hpp"

namespace cleave {

namespace {

// Whether each of the first `own_vertices` plainly has one closed fan. Nearly every surface is so.
bool has_single_fans(const Faces& faces, const EdgeRings& rings, std::uint32_t own_vertices,
                     Job& job) {
  Vector<HalfEdge> firsts(faces.vertices.size(), no_index);
  std::size_t spokes = 0;
  HalfEdge side = 0;
  for (const Triangle& triangle : faces.triangles) {
    for (const std::uint32_t vertex : triangle) {
      firsts[vertex] = side++;
      spokes += vertex < own_vertices ? 1 : 0;
    }
  }
  std::atomic<std::size_t> in_first_fans = 0;
  job.for_chunks(std::min<std::size_t>(own_vertices, firsts.size()), 1 << 13,
                 [&](std::size_t begin, std::size_t end) {
                   std::size_t count = 0;
                   for (const HalfEdge first : std::span(firsts).subspan(begin, end - begin)) {
                     if (first == no_index) continue;
                     HalfEdge spoke = first;
                     do {
                       if (!rings.has_twin(faces.triangles, spoke)) return;
                       spoke = side_after(rings.next(spoke));
                       ++count;
                     } while (spoke != first);
                   }
                   in_first_fans += count;
                 });
  return in_first_fans == spokes;
}

}  // namespace

Fans::Fans(const Faces& faces, const EdgeRings& rings, Job& job, std::uint32_t own_vertices)
    : faces_(faces), own_vertices_(own_vertices) {
  if (has_single_fans(faces, rings, own_vertices, job)) return;
  job.checkpoint();
  mates_.resize(rings.size());
  fans_.assign(rings.size(), no_index);
  bool crowded = false;
  for (HalfEdge side = 0; side < rings.size(); ++side) {
    mates_[side] = rings.has_twin(faces.triangles, side) ? rings.next(side) : no_index;
    crowded = crowded || (mates_[side] == no_index && rings.is_crowded(side));
  }
  const auto for_each_crowd = [&](void (Fans::*visit)(std::span<const HalfEdge>)) {
    rings.for_each(job, [&](std::span<const HalfEdge> ring) {
      if (ring.size() > 2) (this->*visit)(ring);
    });
  };
  if (crowded) for_each_crowd(&Fans::pair_round_edge);
  job.checkpoint();
  Vector<std::uint8_t> seen(faces.vertices.size(), 0);
  HalfEdge side = 0;
  for (const Triangle& triangle : faces.triangles) {
    for (const std::uint32_t vertex : triangle) {
      if (fans_[side] == no_index && vertex < own_vertices) {
        std::exchange(seen[vertex], 1) == 0 ? label(side, 0) : label_copy(side);
      }
      ++side;
    }
  }
  if (crowded) for_each_crowd(&Fans::part_doubled_edges);
}

void Fans::label(HalfEdge first, std::uint32_t fan) {
  HalfEdge side = first;
  do {
    fans_[side] = fan;
    if (mates_[side] == no_index) return;
    side = side_after(mates_[side]);
  } while (side != first);
}

void Fans::label_copy(HalfEdge first) {
  copies_.push_back(edge_at(faces_.triangles, first)[0]);
  label(first, static_cast<std::uint32_t>(copies_.size()));
}

void Fans::pair_round_edge(std::span<const HalfEdge> ring) {
  const Edge edge = edge_at(faces_.triangles, ring[0]);
  const Point &a = faces_.vertices[edge[0]], &b = faces_.vertices[edge[1]];
  const auto apex = [&](HalfEdge side) -> const Point& {
    return faces_.vertices[edge_at(faces_.triangles, side_after(side))[1]];
  };
  // By angle from the first face, turning towards its front: 1 before a half turn, 0 at it.
  Vector<std::pair<int, HalfEdge>> sorted;
  for (const HalfEdge side : ring.subspan(1)) {
    sorted.emplace_back(orient3d(a, b, apex(ring[0]), apex(side)), side);
  }
  std::ranges::stable_sort(sorted, [&](const auto& p, const auto& q) {
    if (p.first != q.first) return p.first > q.first;
    return orient3d(a, b, apex(p.second), apex(q.second)) > 0;
  });
  sorted.emplace_back(0, ring[0]);
  // Faces pair like brackets. They need not alternate: the edge may lie on a face or a longer edge
  // that is not in the ring. A second turn closes the brackets that the first left open.
  Vector<HalfEdge> open;  // Faces behind which material begins.
  for (const bool first_turn : {true, false}) {
    for (const auto& [half, side] : sorted) {
      if (edge_at(faces_.triangles, side) != edge) {
        if (first_turn) open.push_back(side);
      } else if (mates_[side] == no_index && !open.empty()) {
        mates_[side] = open.back();
        mates_[open.back()] = side;
        open.pop_back();
      }
    }
  }
}

void Fans::part_doubled_edges(std::span<const HalfEdge> ring) {
  const Edge edge = edge_at(faces_.triangles, ring[0]);
  if (std::max(edge[0], edge[1]) >= own_vertices_) return;
  Vector<HalfEdge> earlier;
  for (const HalfEdge side : ring) {
    if (mates_[side] == no_index || edge_at(faces_.triangles, side) != edge) continue;
    for (const HalfEdge other : earlier) {
      if (fans_[side] != fans_[other] || fans_[mates_[side]] != fans_[mates_[other]]) continue;
      std::swap(mates_[side], mates_[other]);
      mates_[mates_[side]] = side;
      mates_[mates_[other]] = other;
      label_copy(side);
      label_copy(mates_[side]);
    }
    earlier.push_back(side);
  }
}

void Fans::separate(Mesh& mesh, std::uint32_t first_triangle, std::uint32_t first_vertex) const {
  if (copies_.empty()) return;
  const auto first_copy = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const std::uint32_t vertex : copies_) {
    mesh.vertices.push_back(mesh.vertices[first_vertex + vertex]);
  }
  for (HalfEdge side = 0; side < fans_.size(); ++side) {
    if (fans_[side] == 0 || fans_[side] == no_index) continue;
    mesh.triangles[first_triangle + face_of(side)][side % 3] = first_copy + fans_[side] - 1;
  }
}

}  // namespace cleave
