// The faults in where triangles lie. We take a copy through the steps of an import that add and
// move nothing, and list what each step had to change. So one defect does not hide the next: a
// shell with a flipped face is still found to be inside out.
#include <numeric>

#include "inspect/fault_list.hpp"
#include "merge/resolve.hpp"
#include "mesh/copies.hpp"
#include "mesh/crossing.hpp"
#include "mesh/repairs.hpp"
#include "mesh/self_contact.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

Surface surface_of(Draft draft) {
  Surface surface = std::move(draft).finish();
  if (surface.origins.empty()) {
    surface.origins.resize(surface.triangles.size());
    std::ranges::iota(surface.origins, 0U);
  }
  return surface;
}

class Shapes {
 public:
  explicit Shapes(FaultList& faults)
      : faults_(faults), mesh_(faults.mesh()), job_(faults.job()), draft_(mesh_, job_) {}

  void find_faults() && {
    find_flat_and_repeated();
    Flags flipped(mesh_.triangles.size(), 0);
    if (!draft_.is_closed()) {
      for (const auto repair : {drop_duplicate_faces, turn_flipped_faces}) {
        draft_.split_t_junctions();
        repair(draft_);
      }
      draft_.split_t_junctions();
      flipped = turned_in(surface_of(draft_));
      faults_.add_patches(FaultKind::flipped_faces, flipped);
    }
    const bool is_closed = draft_.is_closed();
    if (is_closed) orient_shells(draft_, {});
    const Surface surface = surface_of(std::move(draft_));
    const Vector<FacePair> contacts =
        find_self_contacts(surface.vertices, surface.triangles, job_,
                           Flags(is_closed ? 0 : surface.origins.size(), 1));
    find_crossings(surface, contacts);
    if (!is_closed || surface.triangles.empty()) return;

    Flags inside_out = turned_in(surface);
    for (std::size_t face = 0; face < flipped.size(); ++face) inside_out[face] ^= flipped[face];
    faults_.add_patches(FaultKind::inside_out_shell, inside_out);
    find_buried(surface, contacts);
  }

 private:
  [[nodiscard]] Corners corners(std::uint32_t face) const {
    const auto [a, b, c] = mesh_.triangles[face];
    return {to_point(mesh_.vertices[a]), to_point(mesh_.vertices[b]), to_point(mesh_.vertices[c])};
  }

  void find_flat_and_repeated() {
    const Vector<std::uint32_t> origins = surface_of(draft_).origins;
    Flags has_area(mesh_.triangles.size(), 0);
    for (const std::uint32_t face : origins) has_area[face] = 1;
    for (std::uint32_t face = 0; face < has_area.size(); ++face) {
      if (has_area[face] == 0) faults_.add(FaultKind::zero_area, {face});
    }
    const Copies copies(draft_);
    for (std::uint32_t face = 0; face < draft_.size(); ++face) {
      const std::uint32_t opposite = copies.opposite(face);
      if (copies.layer(face) > 0 || opposite < face) continue;
      if (copies.count(face) == 1 && opposite == no_index) continue;
      std::vector<std::uint32_t> equal;
      for (std::uint32_t copy : {face, opposite}) {
        for (; copy != no_index; copy = copies.next(copy)) equal.push_back(origins[copy]);
      }
      faults_.add(FaultKind::duplicate, std::move(equal));
    }
  }

  // The faces of the mesh that point the other way in `surface`.
  [[nodiscard]] Flags turned_in(const Surface& surface) const {
    const Faces faces = {surface.vertices, surface.triangles};
    Flags turned(mesh_.triangles.size(), 0);
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
      job_.checkpoint();
      const Corners now = faces[face], given = corners(surface.origins[face]);
      if (now != given && bearing_of(now) != bearing_of(given)) turned[surface.origins[face]] = 1;
    }
    return turned;
  }

  void find_crossings(const Surface& surface, std::span<const FacePair> contacts) {
    Vector<FacePair> pairs;
    for (const auto& [a, b] : contacts) {
      const auto [first, second] = std::minmax(surface.origins[a], surface.origins[b]);
      pairs.push_back({first, second});
    }
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    for (const auto& [a, b] : pairs) {
      job_.checkpoint();
      const Corners p = corners(a), q = corners(b);
      if (std::ranges::is_permutation(p, q) || !interiors_meet(p, q)) continue;
      faults_.add(FaultKind::crossing, {a, b});
    }
  }

  // This also finds surfaces that pass through each other only along edges.
  void find_buried(const Surface& surface, std::span<const FacePair> contacts) {
    Mesh oriented = {{}, {surface.triangles.begin(), surface.triangles.end()}};
    for (const Point& point : surface.vertices) oriented.vertices.push_back(to_vec3(point));
    const Tree soup =
        SolidAccess::tree(Solid::from_mesh(oriented, {.assume_valid = true}, {.threads = 1}));
    const Tree boundary =
        resolve_overlaps(soup, *soup.node()->sole_source(), surface.rings, contacts, job_);
    if (boundary == soup) return;

    Flags kept(surface.triangles.size(), 0), buried(mesh_.triangles.size(), 0);
    for_each_face(boundary, [&](Face face) {
      if (!face.is_fragment()) kept[face.triangle().index] = 1;
    });
    const Flags crossing = faults_.faces_with(FaultKind::crossing);
    const Flags repeated = faults_.faces_with(FaultKind::duplicate);
    for (std::size_t face = 0; face < kept.size(); ++face) {
      const std::uint32_t origin = surface.origins[face];
      if (kept[face] + crossing[origin] + repeated[origin] == 0) buried[origin] = 1;
    }
    faults_.add_patches(FaultKind::buried_faces, buried);
  }

  FaultList& faults_;
  const Mesh& mesh_;
  Job& job_;
  Draft draft_;
};

}  // namespace

void find_shape_faults(FaultList& faults) { Shapes(faults).find_faults(); }

}  // namespace cleave
