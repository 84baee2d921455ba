// The faults in how triangles are linked. They go by index, since that is how a solid that touches
// itself stays a manifold: each side has its own vertices there.
#include "cleave/weld.hpp"
#include "inspect/fault_list.hpp"
#include "mesh/partition.hpp"

namespace cleave {
namespace {

class Links {
 public:
  explicit Links(FaultList& faults) : faults_(faults), linked_{faults.mesh().vertices, {}} {
    // A triangle that names a vertex twice is known to be flat, and would crowd a good edge.
    for (std::uint32_t face = 0; face < faults.mesh().triangles.size(); ++face) {
      const auto [a, b, c] = faults.mesh().triangles[face];
      if (a == b || b == c || c == a) continue;
      linked_.triangles.push_back({a, b, c});
      origins_.push_back(face);
    }
    rings_ = EdgeRings(linked_.triangles, linked_.vertices.size(), faults.job());
  }

  void find_bad_edges() {
    if (rings_.all_twins()) return;
    const Flags flipped = faults_.faces_with(FaultKind::flipped_faces);
    Vector<HalfEdge> free;
    rings_.for_each(faults_.job(), [&](std::span<const HalfEdge> ring) {
      if (ring.size() == 1) {
        free.push_back(ring[0]);
      } else if (ring.size() > 2) {
        add(FaultKind::non_manifold_edge, ring);
      } else if (edge(ring[0]) == edge(ring[1]) &&
                 flipped[origin(ring[0])] == flipped[origin(ring[1])]) {
        add(FaultKind::twisted_edge, ring);
      }
    });
    if (!free.empty()) add_rims(free);
  }

  // A half-edge stands for the corner that it leaves. Corners that share an edge are in one fan.
  void find_bad_vertices() {
    const auto following = [](HalfEdge side) { return side - side % 3 + (side + 1) % 3; };
    DisjointSets fans(rings_.size());
    for (HalfEdge side = 0; side < rings_.size(); ++side) {
      faults_.job().checkpoint();
      const HalfEdge other = rings_.next(side);
      const bool alike = edge(side) == edge(other);
      fans.join(side, alike ? other : following(other));
      fans.join(following(side), alike ? following(other) : other);
    }
    const Grouped<HalfEdge> corners(linked_.vertices.size(), [&](const auto& list) {
      for (HalfEdge side = 0; side < rings_.size(); ++side) list(edge(side)[0], side);
    });
    for (std::uint32_t vertex = 0; vertex < corners.size(); ++vertex) {
      const std::span<const HalfEdge> star = corners[vertex];
      const auto in_first_fan = [&](HalfEdge side) { return fans.find(side) == star[0]; };
      if (std::ranges::all_of(star, in_first_fan)) continue;
      faults_.add(FaultKind::non_manifold_vertex, faces_of(star), {vertex});
    }
  }

 private:
  [[nodiscard]] Edge edge(HalfEdge side) const { return edge_at(linked_.triangles, side); }
  [[nodiscard]] std::uint32_t origin(HalfEdge side) const { return origins_[face_of(side)]; }

  [[nodiscard]] std::vector<std::uint32_t> faces_of(std::span<const HalfEdge> sides) const {
    std::vector<std::uint32_t> faces;
    for (const HalfEdge side : sides) faces.push_back(origin(side));
    return faces;
  }

  void add(FaultKind kind, std::span<const HalfEdge> sides) {
    std::vector<std::uint32_t> vertices;
    for (const HalfEdge side : sides) {
      for (const std::uint32_t end : edge(side)) vertices.push_back(end);
    }
    faults_.add(kind, faces_of(sides), std::move(vertices));
  }

  // A free edge is on a seam if, after welding, it meets another free edge. Both kinds are chained
  // through welded vertices, so that a soup of loose triangles is one fault and not thousands.
  void add_rims(std::span<const HalfEdge> free) {
    const Mesh welded = weld(linked_);
    const EdgeRings rings(welded.triangles, welded.vertices.size(), faults_.job());
    Flags on_seam(rings.size(), 0);
    rings.for_each(faults_.job(), [&](std::span<const HalfEdge> ring) {
      const auto is_free = [&](HalfEdge side) { return rings_.next(side) == side; };
      if (std::ranges::count_if(ring, is_free) < 2) return;
      for (const HalfEdge side : ring) on_seam[side] = 1;
    });
    for (const FaultKind kind : {FaultKind::rim, FaultKind::open_seam}) {
      const auto for_each_edge = [&](const auto& visit) {
        for (const HalfEdge side : free) {
          if ((on_seam[side] != 0) != (kind == FaultKind::open_seam)) continue;
          visit(side, edge_at(welded.triangles, side));
        }
      };
      DisjointSets chains(welded.vertices.size());
      for_each_edge([&](HalfEdge /*side*/, Edge ends) { chains.join(ends[0], ends[1]); });
      const Grouped<HalfEdge> rims(welded.vertices.size(), [&](const auto& list) {
        for_each_edge([&](HalfEdge side, Edge ends) { list(chains.find(ends[0]), side); });
      });
      for (std::size_t rim = 0; rim < rims.size(); ++rim) {
        if (!rims[rim].empty()) add(kind, rims[rim]);
      }
    }
  }

  FaultList& faults_;
  Mesh linked_;
  Vector<std::uint32_t> origins_;
  EdgeRings rings_;
};

}  // namespace

void find_link_faults(FaultList& faults) {
  Links links(faults);
  links.find_bad_edges();
  links.find_bad_vertices();
}

}  // namespace cleave
