#include "rounding/reimport.hpp"

#include <numeric>

#include "bsp/soup.hpp"
#include "cleave/error.hpp"
#include "merge/resolve.hpp"
#include "mesh/copies.hpp"
#include "mesh/crossing.hpp"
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

Vector<std::uint32_t> flagged(const Flags& flags) {
  Vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < flags.size(); ++i) {
    if (flags[i] != 0) indices.push_back(i);
  }
  return indices;
}

// Of equal faces, the first ones stay.
void cancel_opposite_faces(Draft& draft) {
  const Copies copies(draft);
  Flags cancelled(draft.size(), 0);
  for (std::uint32_t face = 0; face < draft.size(); ++face) {
    const std::uint32_t opposite = copies.opposite(face);
    if (opposite == no_index) continue;
    cancelled[face] = copies.layer(face) + copies.count(opposite) >= copies.count(face) ? 1 : 0;
  }
  draft.remove_faces(cancelled);
}

}  // namespace

Reimport::Reimport(const Mesh& mesh, Job& job,
                   FunctionRef<bool(std::uint32_t, const Corners&)> known_clear) {
  Draft draft(mesh, job);
  if (!draft.is_closed()) draft.split_t_junctions();
  if (!draft.is_closed()) {
    const Point place = draft.vertex(draft.edge(draft.rim()[0])[0]);
    throw Error(ErrorCode::not_closed,
                "the result is open at " + to_text(place) +
                    ": an operand that was assumed valid is open or passes through itself",
                {.point = to_vec3(place)});
  }
  if (!draft.rings().all_twins()) cancel_opposite_faces(draft);
  Vector<std::uint32_t> all(draft.size());
  std::ranges::iota(all, 0U);
  inside_out_ = !all.empty() && volume_of(draft, all).sign < 0;
  surface = std::move(draft).finish();
  if (surface.origins.empty()) surface.origins = std::move(all);
  Flags unknown(faces().size());
  for (std::uint32_t i = 0; i < unknown.size(); ++i)
    unknown[i] = known_clear(surface.origins[i], faces()[i]) ? 0 : 1;
  contacts_ = std::ranges::count(unknown, 0) == 0
                  ? find_self_contacts(surface, job)
                  : find_self_contacts(surface.vertices, surface.triangles, job, unknown);
  contact_counts_.assign(unknown.size(), 0);
  for (const FacePair& pair : contacts_) {
    for (const std::uint32_t face : pair) ++contact_counts_[face];
  }
  labels_ = labels_from(mesh, surface);
}

Vector<std::uint32_t> Reimport::crossing_faces(const Job& job) const {
  Flags crossing(faces().size(), 0);
  for (const auto& [a, b] : contacts_) {
    job.checkpoint();
    if (crossing[a] + crossing[b] < 2 && interiors_meet(faces()[a], faces()[b])) {
      crossing[a] = crossing[b] = 1;
    }
  }
  return flagged(crossing);
}

double Reimport::tangle() const {
  double sum = 0;
  for (const double count : contact_counts_) sum += count * count;
  return sum;
}

Reimport::Resolved Reimport::resolve(Job& job) const {
  const Tree soup = tree_of(surface.vertices, indices_of(surface.triangles), labels_, job).value();
  if (soup.is_cell()) return {soup, true, {}};
  Tree solid =
      resolve_overlaps(soup, *soup.node()->sole_source(), surface.rings, contacts_, job, true);
  // resolve_overlaps() takes a lone shell at its word.
  if (solid == soup && inside_out_) solid = Tree::cell(false);
  if (solid == soup) return {solid, true, {}};
  Flags broken(faces().size());
  for (std::uint32_t face = 0; face < broken.size(); ++face) {
    broken[face] = contact_counts_[face] > 0 ? 1 : 0;
  }
  for_each_face(solid, [&](Face face) {
    if (!face.is_fragment()) broken[face.triangle().index] = 0;
  });
  return {solid, false, flagged(broken)};
}

Mesh to_public_mesh(const Faces& faces) {
  Mesh mesh = {{}, {faces.triangles.begin(), faces.triangles.end()}};
  mesh.vertices.reserve(faces.vertices.size());
  for (const Point& p : faces.vertices) mesh.vertices.push_back(to_vec3(p));
  return mesh;
}

}  // namespace cleave
