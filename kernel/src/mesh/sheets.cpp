#include "mesh/sheets.hpp"

#include "mesh/linked_faces.hpp"

namespace cleave {
namespace {

template <class Visit>
void for_sides_of(std::span<const std::uint32_t> faces, const Visit& visit) {
  for (const std::uint32_t face : faces) {
    for (const HalfEdge side : sides_of(face)) visit(side);
  }
}

}  // namespace

DisjointSets join_sheets(const Draft& draft) {
  return linked_faces(draft.rings(), draft.job(),
                      [&](HalfEdge side) { return draft.rings().is_pair(side); });
}

DisjointSets join_connected(const Draft& draft) { return linked_faces(draft.rings(), draft.job()); }

double area_of(const Faces& faces, std::span<const std::uint32_t> members) {
  double area = 0;
  for (const std::uint32_t face : members) area += area_of(faces[face]);
  return area;
}

Vector<std::uint32_t> smallest_first(const Faces& faces, const Partition& sets) {
  Vector<double> areas(sets.size());
  Vector<std::uint32_t> order(sets.size());
  for (std::uint32_t set = 0; set < sets.size(); ++set) {
    areas[set] = area_of(faces, sets[set]);
    order[set] = set;
  }
  std::ranges::stable_sort(order, {}, [&](std::uint32_t set) { return areas[set]; });
  return order;
}

EdgeCensus::EdgeCensus(const Draft& draft) : draft_(draft), edge_of_(draft.rings().size()) {
  draft.rings().for_each(draft.job(), [&](std::span<const HalfEdge> ring) {
    Tally tally = {static_cast<int>(ring.size()), 0};
    for (const HalfEdge side : ring) {
      edge_of_[side] = static_cast<std::uint32_t>(tallies_.size());
      tally.surplus += draft.direction(side);
    }
    tallies_.push_back(tally);
  });
  shares_.resize(tallies_.size());
}

Vector<EdgeCensus::Border> EdgeCensus::border_of(std::span<const std::uint32_t> faces) {
  draft_.job().checkpoint();
  for_sides_of(faces, [&](HalfEdge side) {
    Tally& share = shares_[edge_of_[side]];
    ++share.faces;
    share.surplus += draft_.direction(side);
  });
  Vector<Border> border;
  for_sides_of(faces, [&](HalfEdge side) {
    const Tally share = std::exchange(shares_[edge_of_[side]], {});
    if (share.surplus != 0) border.push_back({side, share});
  });
  return border;
}

void EdgeCensus::add(std::span<const std::uint32_t> faces, int count, int weight) {
  for_sides_of(faces, [&](HalfEdge side) {
    Tally& tally = tallies_[edge_of_[side]];
    tally.faces += count;
    tally.surplus += weight * draft_.direction(side);
  });
}

}  // namespace cleave
