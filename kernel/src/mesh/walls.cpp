// Sheets that branch off a surface, and so leave an odd number of faces on an edge. One with a free
// edge is a flap. One without may be an inner wall: we guess that it is the smallest sheet at the
// branch, and then check that the rest is closed and surrounds it.
#include "mesh/repairs.hpp"
#include "mesh/sheets.hpp"
#include "mesh/triangle_contact.hpp"
#include "mesh/winding.hpp"

namespace cleave {
namespace {

bool is_branch(const EdgeCensus::Tally& edge) { return edge.faces > 2 && edge.faces % 2 == 1; }

// Drops the sheets that end only at branches and other crowded edges, and at free edges if they are
// to be flaps. Returns one triangle of each.
Vector<Corners> drop_branches(Draft& draft, RepairKind kind) {
  const Partition sheets(join_sheets(draft));
  const EdgeCensus before(draft);
  EdgeCensus census = before;
  Flags dropped(draft.size(), 0);
  Vector<Corners> samples;
  for (const std::uint32_t sheet : smallest_first(draft.faces(), sheets)) {
    bool branches = false, needed = false, hangs_free = false;
    for (const auto& [side, share] : census.border_of(sheets[sheet])) {
      branches = branches || is_branch(census[side]);
      needed = needed || (is_branch(before[side]) && census[side].faces == 2);
      hangs_free = hangs_free || before[side].faces == 1;
    }
    if (!branches || needed || hangs_free != (kind == RepairKind::dropped_flap)) continue;
    census.remove(sheets[sheet]);
    samples.push_back(draft.faces()[sheets[sheet][0]]);
    for (const std::uint32_t face : sheets[sheet]) {
      dropped[face] = 1;
      draft.note_face(kind, face);
    }
  }
  draft.remove_faces(dropped);
  turn_flipped_faces(draft);
  return samples;
}

bool has_crowded_rim(const Draft& draft) {
  return std::ranges::any_of(draft.rim(),
                             [&](HalfEdge side) { return draft.rings().is_crowded(side); });
}

}  // namespace

void drop_inner_walls(Draft& draft) {
  if (!has_crowded_rim(draft)) return;
  Draft trial = draft;
  const Vector<Corners> walls = drop_branches(trial, RepairKind::inner_wall);
  trial.split_t_junctions();
  fill_missing_triangles(trial);
  if (walls.empty() || !trial.is_closed()) return;
  Vector<std::uint32_t> rest(trial.size());
  std::ranges::iota(rest, 0U);
  WindingCounter winding(trial.faces(), rest, draft.job());
  for (const Corners& wall : walls) {
    if (winding.at(point_beside(wall, 1)) == 0 || winding.at(point_beside(wall, -1)) == 0) return;
  }
  draft = std::move(trial);
}

void drop_attached_flaps(Draft& draft) {
  if (has_crowded_rim(draft)) drop_branches(draft, RepairKind::dropped_flap);
}

// The two layers need not be triangulated alike, so we look for faces that lie against each other
// where they meet the outer surface.
void note_double_walls(Draft& draft) {
  constexpr std::size_t most_at_an_edge = 16;
  if (draft.rings().all_twins()) return;
  Flags walls(draft.size(), 0);
  draft.rings().for_each(draft.job(), [&](std::span<const HalfEdge> ring) {
    if (ring.size() < 4 || ring.size() > most_at_an_edge) return;
    for (const HalfEdge a : ring) {
      for (const HalfEdge b : ring) {
        if (draft.direction(a) > draft.direction(b) &&
            in_contact(draft.faces(), face_of(a), face_of(b))) {
          walls[face_of(a)] = walls[face_of(b)] = 1;
        }
      }
    }
  });
  for (std::uint32_t face = 0; face < draft.size(); ++face) {
    if (walls[face] != 0) draft.note_face(RepairKind::inner_wall, face);
  }
}

}  // namespace cleave
