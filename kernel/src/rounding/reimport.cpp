#include "rounding/reimport.hpp"

#include <numeric>

#include "bsp/soup.hpp"
#include "cleave/error.hpp"
#include "merge/resolve.hpp"
#include "mesh/self_contact.hpp"
#include "mesh/shells.hpp"

namespace cleave {
namespace {

SourceLabels labels_from(const Mesh& mesh, const Surface& surface) {
  SourceLabels labels = {.pinched = true};
  if (mesh.origins.empty()) return labels;
  Vector<FaceOrigin> origins;
  origins.reserve(surface.origins.size());
  for (const std::uint32_t face : surface.origins) origins.push_back(mesh.origins[face]);
  labels.origins = std::make_shared<const Vector<FaceOrigin>>(std::move(origins));
  return labels;
}

}  // namespace

Reimport::Reimport(const Mesh& mesh, Job& job,
                   FunctionRef<bool(std::uint32_t, const Corners&)> known_clear,
                   double most_tangle) {
  Draft draft(mesh, job);
  if (!draft.is_closed()) draft.split_t_junctions();
  if (!draft.is_closed()) {
    const Point place = draft.vertex(draft.edge(draft.rim()[0])[0]);
    throw Error(ErrorCode::not_closed,
                "the result is open at " + to_text(place) +
                    ": an operand that was assumed valid is open or passes through itself",
                {.point = to_vec3(place)});
  }
  Vector<std::uint32_t> all(draft.size());
  std::iota(all.begin(), all.end(), 0U);
  const bool inside_out = !all.empty() && volume_of(draft, all).sign < 0;
  surface = std::move(draft).finish();
  if (surface.origins.empty()) surface.origins = std::move(all);
  Flags unknown(faces().size());
  for (std::uint32_t i = 0; i < unknown.size(); ++i)
    unknown[i] = known_clear(surface.origins[i], faces()[i]) ? 0 : 1;
  const Vector<FacePair> contacts =
      std::ranges::count(unknown, 0) == 0
          ? find_self_contacts(surface, job)
          : find_self_contacts(surface.vertices, surface.triangles, job, unknown);
  touched_.assign(unknown.size(), 0);
  for (const auto& [a, b] : contacts) touched_[a] = touched_[b] = 1;
  Vector<std::uint32_t> degrees(contacts.empty() ? 0 : unknown.size(), 0);
  for (const FacePair& pair : contacts) {
    for (const std::uint32_t face : pair) tangle += 2 * degrees[face]++ + 1;
  }
  if (tangle > most_tangle) throw TooTangled{};
  const Tree soup =
      tree_of(surface.vertices, indices_of(surface.triangles), labels_from(mesh, surface), job)
          .value();
  if (!soup.is_cell()) {
    solid = resolve_overlaps(soup, *soup.node()->sole_source(), surface.rings, contacts, job, true);
  }
  // resolve_overlaps() takes a lone shell at its word.
  if (solid == soup && inside_out) solid = Tree::cell(false);
  clean = solid == soup;
  if (!clean) find_broken();
}

void Reimport::find_broken() {
  Flags suspect = touched_;
  for_each_face(solid, [&](Face face) {
    if (!face.is_fragment()) suspect[face.triangle().index] = 0;
  });
  for (std::uint32_t face = 0; face < suspect.size(); ++face) {
    if (suspect[face] != 0) broken.push_back(face);
  }
}

Mesh to_public_mesh(const Faces& faces) {
  Mesh mesh = {{}, {faces.triangles.begin(), faces.triangles.end()}};
  mesh.vertices.reserve(faces.vertices.size());
  for (const Point& p : faces.vertices) mesh.vertices.push_back(to_vec3(p));
  return mesh;
}

}  // namespace cleave
