// Flipped faces. Within a sheet, neighbours must walk their common edge in opposite directions,
// which leaves two choices; the one that turns less area wins. A sheet that is bounded by edges
// with more faces is turned whole, if that brings every one of those edges nearer to balance.
#include "mesh/repairs.hpp"
#include "mesh/sheets.hpp"

namespace cleave {
namespace {

void turn(Draft& draft, const Flags& turned) {
  for (std::uint32_t face = 0; face < draft.size(); ++face) {
    if (turned[face] != 0) draft.note_face(RepairKind::flipped_faces, face);
  }
  draft.reverse_faces(turned);
}

void turn_within_sheets(Draft& draft) {
  Flags seen(draft.size(), 0), turned(draft.size(), 0);
  Vector<std::uint32_t> sheet;
  for (std::uint32_t seed = 0; seed < draft.size(); ++seed) {
    if (std::exchange(seen[seed], 1) != 0) continue;
    sheet.assign(1, seed);
    std::array<double, 2> areas = {};
    bool orientable = true;
    for (std::size_t at = 0; at < sheet.size(); ++at) {
      draft.job().checkpoint();
      const std::uint32_t face = sheet[at];
      areas[turned[face]] += area_of(draft.faces()[face]);
      for (const HalfEdge side : sides_of(face)) {
        if (!draft.rings().is_pair(side)) continue;
        const HalfEdge other = draft.rings().next(side);
        const std::uint32_t neighbour = face_of(other);
        const int wanted = turned[face] ^ (draft.edge(side) == draft.edge(other) ? 1 : 0);
        if (std::exchange(seen[neighbour], 1) == 0) {
          turned[neighbour] = static_cast<std::uint8_t>(wanted);
          sheet.push_back(neighbour);
        }
        orientable = orientable && turned[neighbour] == wanted;
      }
    }
    const int kept = areas[1] > areas[0] ? 1 : 0;
    for (const std::uint32_t face : sheet)
      turned[face] = orientable && turned[face] != kept ? 1 : 0;
  }
  turn(draft, turned);
}

void turn_whole_sheets(Draft& draft) {
  const Partition sheets(join_sheets(draft));
  EdgeCensus census(draft);
  Flags turned(draft.size(), 0);
  for (const std::uint32_t sheet : smallest_first(draft.faces(), sheets)) {
    const auto border = census.border_of(sheets[sheet]);
    const auto gains = [&](const EdgeCensus::Border& edge) {
      return !draft.rings().is_pair(edge.side) && census[edge.side].faces % 2 == 0 &&
             census.excess(edge) >= 2;
    };
    if (border.empty() || !std::ranges::all_of(border, gains)) continue;
    census.reverse(sheets[sheet]);
    for (const std::uint32_t face : sheets[sheet]) turned[face] = 1;
  }
  turn(draft, turned);
}

}  // namespace

void turn_flipped_faces(Draft& draft) {
  if (!draft.is_closed()) turn_within_sheets(draft);
  if (!draft.is_closed()) turn_whole_sheets(draft);
}

}  // namespace cleave
