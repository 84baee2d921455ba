#include "inspect/fault_list.hpp"

#include "cleave/weld.hpp"
#include "mesh/partition.hpp"

namespace cleave {

void FaultList::add(FaultKind kind, std::vector<std::uint32_t> faces,
                    std::vector<std::uint32_t> vertices) {
  job_.checkpoint();
  for (std::vector<std::uint32_t>* list : {&faces, &vertices}) {
    std::ranges::sort(*list);
    list->erase(std::unique(list->begin(), list->end()), list->end());
  }
  const auto point = [&](std::uint32_t vertex) { return to_point(mesh_.vertices[vertex]); };
  const auto [a, b, c] = mesh_.triangles[faces.front()];
  const Point place =
      vertices.empty() ? centroid_of({point(a), point(b), point(c)}) : point(vertices.front());
  faults_.push_back({kind, std::move(faces), std::move(vertices), to_vec3(place)});
}

void FaultList::add_patches(FaultKind kind, const Flags& chosen) {
  if (!any_set(chosen)) return;
  Mesh part = {mesh_.vertices, {}};
  Vector<std::uint32_t> origins;
  for (std::uint32_t face = 0; face < chosen.size(); ++face) {
    if (chosen[face] == 0) continue;
    part.triangles.push_back(mesh_.triangles[face]);
    origins.push_back(face);
  }
  part = weld(part);
  const EdgeRings rings(part.triangles, part.vertices.size(), job_);
  DisjointSets sets(origins.size());
  for (HalfEdge side = 0; side < rings.size(); ++side) {
    sets.join(face_of(side), face_of(rings.next(side)));
  }
  const Partition patches(std::move(sets));
  for (std::uint32_t patch = 0; patch < patches.size(); ++patch) {
    std::vector<std::uint32_t> faces;
    for (const std::uint32_t member : patches[patch]) faces.push_back(origins[member]);
    add(kind, std::move(faces));
  }
}

Flags FaultList::faces_with(FaultKind kind) const {
  Flags named(mesh_.triangles.size(), 0);
  for (const Fault& fault : faults_) {
    if (fault.kind != kind) continue;
    for (const std::uint32_t face : fault.faces) named[face] = 1;
  }
  return named;
}

std::vector<Fault> FaultList::sorted() && {
  std::ranges::stable_sort(
      faults_, {}, [](const Fault& fault) { return std::pair(fault.kind, fault.faces[0]); });
  return std::move(faults_);
}

}  // namespace cleave
