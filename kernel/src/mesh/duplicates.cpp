// Repeated faces. Two bodies may share a face, so a copy goes only where edges do not balance with
// it. Inside a repeated region all edges balance, so copies are judged by region, at its border.
#include "mesh/copies.hpp"
#include "mesh/repairs.hpp"
#include "mesh/sheets.hpp"

namespace cleave {
namespace {

bool is_repeated_original(const Copies& copies, std::uint32_t face) {
  return copies.layer(face) == 0 && (copies.count(face) > 1 || copies.opposite(face) != no_index);
}

// Joins repeated faces that continue each other across a balanced edge.
Partition repeated_regions(const Draft& draft, const Copies& copies, const EdgeCensus& census) {
  constexpr std::size_t most_at_an_edge = 8;
  DisjointSets regions(draft.size());
  Vector<HalfEdge> repeated;
  draft.rings().for_each(draft.job(), [&](std::span<const HalfEdge> ring) {
    if (census[ring[0]].surplus != 0) return;
    repeated.clear();
    for (const HalfEdge side : ring) {
      if (is_repeated_original(copies, face_of(side))) repeated.push_back(side);
    }
    if (repeated.size() > most_at_an_edge) return;
    for (const HalfEdge a : repeated) {
      for (const HalfEdge b : repeated) {
        if (draft.direction(a) > draft.direction(b) && copies.opposite(face_of(a)) != face_of(b)) {
          regions.join(face_of(a), face_of(b));
        }
      }
    }
  });
  return Partition(std::move(regions));
}

// Returns whether it dropped anything.
bool drop_layers(Draft& draft) {
  const Copies copies(draft);
  EdgeCensus census(draft);
  const Partition regions = repeated_regions(draft, copies, census);
  Flags dropped(draft.size(), 0);
  for (std::uint32_t region = 0; region < regions.size(); ++region) {
    const auto faces = regions[region];
    if (!is_repeated_original(copies, faces[0])) continue;
    const auto border = census.border_of(faces);
    if (border.empty()) continue;
    int layers = INT32_MAX;
    for (const auto& edge : border) layers = std::min(layers, census.excess(edge));
    for (const std::uint32_t face : faces) {
      const std::uint32_t opposite = copies.opposite(face);
      const bool may_all_go = opposite != no_index && dropped[opposite] == 0;
      layers = std::min(layers, static_cast<int>(copies.count(face)) - (may_all_go ? 0 : 1));
    }
    for (int layer = 0; layer < layers; ++layer) census.remove(faces);
    for (const std::uint32_t face : faces) {
      std::uint32_t copy = face;
      for (int layer = 0; layer < layers; ++layer) {
        copy = copies.next(copy) == no_index ? face : copies.next(copy);
        dropped[copy] = 1;
        draft.note_face(RepairKind::duplicate_faces, copy);
      }
    }
  }
  draft.remove_faces(dropped);
  return any_set(dropped);
}

}  // namespace

// Dropping one region can free a neighbour that was repeated less often.
void drop_duplicate_faces(Draft& draft) {
  constexpr int most_rounds = 8;
  for (int round = 0; round < most_rounds && !draft.is_closed(); ++round) {
    if (!drop_layers(draft)) return;
  }
}

Flags halve_double_sided(Draft& draft) {
  if (draft.rings().all_twins()) return {};
  const Copies copies(draft);
  const EdgeCensus census(draft);
  const Partition parts(join_connected(draft));
  const auto is_double_sided = [&](std::uint32_t face) {
    return copies.count(face) == 1 && copies.opposite(face) != no_index &&
           std::ranges::all_of(sides_of(face), [&](HalfEdge s) { return census[s].faces == 4; });
  };
  Flags halved(parts.size(), 0);
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    halved[part] = std::ranges::all_of(parts[part], is_double_sided) ? 1 : 0;
  }
  if (!any_set(halved)) return {};

  Draft trial = draft;
  Flags dropped(draft.size(), 0), bodies;
  for (std::uint32_t face = 0; face < draft.size(); ++face) {
    const std::uint8_t is_halved = halved[parts.set_of(face)];
    if (is_halved != 0 && copies.opposite(face) < face) {
      dropped[face] = 1;
      trial.note_face(RepairKind::duplicate_faces, face);
    } else {
      bodies.push_back(is_halved);
    }
  }
  trial.remove_faces(dropped);
  turn_flipped_faces(trial);
  if (!trial.is_closed()) return {};
  draft = std::move(trial);
  return bodies;
}

}  // namespace cleave
