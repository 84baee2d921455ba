#include "mesh/draft.hpp"

#include <numeric>

#include "geometry/orientation.hpp"
#include "mesh/point_table.hpp"
#include "mesh/t_junctions.hpp"

namespace cleave {

Draft::Draft(const Mesh& mesh, Job& job) : job_(&job) {
  Flags flat;
  const auto weld = [&] {
    surface_.triangles.resize(mesh.triangles.size());
    std::ranges::copy(mesh.triangles, surface_.triangles.begin());
    surface_.vertices = weld_corners<Vector<Point>>(
        mesh.vertices.size(), [&](std::size_t i) { return to_point(mesh.vertices[i]); },
        surface_.triangles, [&] { job.checkpoint(); });
    flat = flat_faces();
  };
  // A closed mesh with two triangles to a vertex is most likely welded already.
  const bool looks_welded =
      2 * mesh.vertices.size() <= mesh.triangles.size() + mesh.triangles.size() / 64 + 4;
  job.fork(mesh.triangles.size() > 2000, weld, [&] {
    if (looks_welded) surface_.rings = EdgeRings(mesh.triangles, mesh.vertices.size(), job);
  });
  if (any_set(flat)) {
    remove_faces(flat);
  } else if (looks_welded && surface_.vertices.size() == mesh.vertices.size()) {
    find_rim();
  } else {
    relink();
  }
}

Flags Draft::flat_faces() const {
  Flags flat(size());
  job_->for_chunks(size(), 1 << 15, [&](std::size_t begin, std::size_t end) {
    const Faces all = faces();
    for (std::size_t face = begin; face < end; ++face) {
      const auto [a, b, c] = all.triangles[face];
      flat[face] = collinear(all.vertices[a], all.vertices[b], all.vertices[c]) ? 1 : 0;
    }
  });
  return flat;
}

void Draft::relink() {
  surface_.rings = EdgeRings(surface_.triangles, surface_.vertices.size(), *job_);
  find_rim();
}

void Draft::find_rim() {
  rim_.clear();
  if (rings().all_twins()) return;
  rings().for_each(*job_, [&](std::span<const HalfEdge> ring) {
    int surplus = 0;
    for (const HalfEdge side : ring) surplus += direction(side);
    for (const HalfEdge side : ring) {
      if (direction(side) * surplus <= 0) continue;
      rim_.push_back(side);
      surplus -= direction(side);
    }
  });
}

void Draft::list_origins() {
  if (!surface_.origins.empty()) return;
  surface_.origins.resize(size());
  std::ranges::iota(surface_.origins, 0U);
}

void Draft::erase(const Flags& chosen) {
  list_origins();
  std::size_t kept = 0;
  for (std::size_t face = 0; face < chosen.size(); ++face) {
    if (chosen[face] != 0) continue;
    surface_.triangles[kept] = surface_.triangles[face];
    surface_.origins[kept++] = surface_.origins[face];
  }
  surface_.triangles.resize(kept);
  surface_.origins.resize(kept);
  may_have_unused_vertices_ = true;
}

void Draft::reverse_faces(const Flags& chosen) {
  if (!any_set(chosen)) return;
  for (std::size_t face = 0; face < chosen.size(); ++face) {
    if (chosen[face] != 0) reverse(surface_.triangles[face]);
  }
  relink();
}

void Draft::remove_faces(const Flags& chosen) {
  if (!any_set(chosen)) return;
  erase(chosen);
  relink();
}

void Draft::add_faces(std::span<const Triangle> triangles, std::span<const std::uint32_t> beside) {
  if (triangles.empty()) return;
  list_origins();
  surface_.triangles.append_range(triangles);
  for (const std::uint32_t face : beside) surface_.origins.push_back(surface_.origins[face]);
  relink();
}

void Draft::merge_vertices(std::span<const std::uint32_t> targets) {
  for (Triangle& triangle : surface_.triangles) {
    for (std::uint32_t& corner : triangle) corner = targets[corner];
  }
  erase(flat_faces());
  relink();
}

void Draft::drop_flat_faces() { remove_faces(flat_faces()); }

void Draft::split_t_junctions() {
  const auto in_line = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    job_->checkpoint();
    return collinear(vertex(a), vertex(b), vertex(c));
  };
  const auto compare = [&](std::uint32_t a, std::uint32_t b) {
    job_->checkpoint();
    return a == b ? 0 : vertex(a) < vertex(b) ? -1 : 1;
  };
  Vector<Edge> unbalanced;
  for (const HalfEdge side : rim_) unbalanced.push_back(edge(side));
  const EdgeSplits splits(unbalanced, {in_line, compare});
  if (splits.empty()) return;

  list_origins();
  Vector<Triangle> triangles;
  Vector<std::uint32_t> origins;
  for (std::uint32_t face = 0; face < size(); ++face) {
    job_->checkpoint();
    const Triangle& triangle = surface_.triangles[face];
    if (!splits.split(triangle, triangles)) triangles.push_back(triangle);
    origins.resize(triangles.size(), surface_.origins[face]);
  }
  surface_.triangles = std::move(triangles);
  surface_.origins = std::move(origins);
  relink();
}

// Renumbering vertices leaves the rings as they are.
Surface Draft::finish() && {
  if (may_have_unused_vertices_) {
    surface_.vertices = weld_corners<Vector<Point>>(
        surface_.vertices.size(), [&](std::size_t i) { return surface_.vertices[i]; },
        surface_.triangles, [&] { job_->checkpoint(); });
  }
  return std::move(surface_);
}

}  // namespace cleave
