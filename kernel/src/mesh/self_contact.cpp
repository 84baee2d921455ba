// Most pairs of triangles that are near each other are neighbours, and neighbours are the costliest
// to test. So patch_pairs searches only strangers: pairs with no vertex in common. What it finds
// tells, with doubtful_vertices, the few vertices round which neighbours may be in contact.
//
// Whole sets are also proved free of contact, each by a one-to-one projection:
//
//   star_shape    the whole surface, projected from a point;
//   patches       smooth regions of a large surface, projected along an axis;
//   vertex_stars  the triangles round one of those vertices, projected along its normal.
//
// A proof that fails costs only time: its set is divided, or tested pair by pair.
#include "mesh/self_contact.hpp"

#include <optional>

#include "mesh/doubtful_vertices.hpp"
#include "mesh/patch_pairs.hpp"
#include "mesh/star_shape.hpp"
#include "mesh/vertex_stars.hpp"
#include "mesh/vicinity.hpp"

namespace cleave {

namespace {

// Proofs pay on very large surfaces, and on large ones whose slivers would meet many boxes. They
// never do on a band, which is nearly all outline.
bool is_worth_proofs(const Faces& faces) {
  constexpr std::size_t large = 1 << 13, very_large = 1 << 18, samples = 64;
  if (faces.size() < large || faces.size() > very_large) return faces.size() > very_large;
  std::size_t slivers = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const Corners p = faces[i * faces.size() / samples];
    const double length = std::max(max_norm(p[1] - p[0]), max_norm(p[2] - p[0]));
    slivers += 2000 * max_norm(normal_of(p)) < length * length ? 1 : 0;
  }
  return slivers > samples / 8;
}

// The rings are found here unless they are given.
Vector<FacePair> search(const Faces& faces, const EdgeRings* rings, bool is_band, Job& job,
                        std::span<const std::uint8_t> flagged,
                        FunctionRef<void(const EdgeRings&)> use_rings) {
  constexpr std::size_t worth_tasks = 200;
  std::optional<EdgeRings> own_rings;
  const auto find_rings = [&]() -> const EdgeRings& {
    if (rings == nullptr) rings = &own_rings.emplace(faces.triangles, faces.vertices.size(), job);
    return *rings;
  };
  const Patches patches =
      !is_band && is_worth_proofs(faces) ? Patches(faces, find_rings(), job) : Patches(faces);
  ContactSearch contacts(faces, flagged, job);
  Vector<std::uint32_t> doubtful;
  job.fork(
      faces.size() > worth_tasks, [&] { search_between_patches(patches, contacts); },
      [&] {
        find_rings();
        job.fork(
            faces.size() > worth_tasks,
            [&] { doubtful = doubtful_vertices(*rings, is_band, contacts); },
            [&] { use_rings(*rings); });
      });
  search_vertex_stars(doubtful, patches, *rings, contacts);
  return std::move(contacts).sorted_contacts();
}

constexpr auto ignore_rings = [](const EdgeRings& /*rings*/) {};

Vector<FacePair> search_near_flagged(const Faces& faces, std::span<const std::uint8_t> flagged,
                                     Job& job) {
  const Vicinity part = vicinity_of(faces, flagged, job);
  if (part.triangles.empty()) return {};

  Vector<FacePair> pairs =
      search({part.vertices, part.triangles}, nullptr, false, job, part.flagged, ignore_rings);
  for (FacePair& pair : pairs) pair = {part.faces[pair[0]], part.faces[pair[1]]};
  return pairs;
}

}  // namespace

Vector<FacePair> find_self_contacts(std::span<const Point> vertices,
                                    std::span<const Triangle> triangles, Job& job,
                                    std::span<const std::uint8_t> flagged) {
  const Faces faces = {vertices, triangles};
  if (!flagged.empty()) return search_near_flagged(faces, flagged, job);
  if (triangles.empty() || is_star_shaped(faces, job)) return {};
  return search(faces, nullptr, false, job, {}, ignore_rings);
}

Vector<FacePair> find_self_contacts(const Faces& faces, bool is_band, Job& job,
                                    std::span<const std::uint8_t> flagged,
                                    FunctionRef<void(const EdgeRings&)> use_rings) {
  return search(faces, nullptr, is_band, job, flagged, use_rings);
}

Vector<FacePair> find_self_contacts(const Surface& surface, Job& job) {
  const Faces faces = {surface.vertices, surface.triangles};
  if (faces.size() == 0 || is_star_shaped(faces, job)) return {};
  return search(faces, &surface.rings, false, job, {}, ignore_rings);
}

}  // namespace cleave
