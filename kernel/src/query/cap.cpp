// The cap that a tube lacks. A rectangle is cut by the region's edges, as any face is in a merge,
// and export's sweep glues the pieces that are inside.
#include "boundary/triangulator.hpp"
#include "bsp/enclosure.hpp"
#include "bsp/partition.hpp"
#include "bsp/winding.hpp"
#include "merge/face_tree.hpp"
#include "mesh/edge_rings.hpp"
#include "mesh/linked_faces.hpp"
#include "query/tube.hpp"
#include "runtime/grouped.hpp"

namespace cleave {
namespace {

using Loop = std::vector<std::uint32_t>;

// Follows the outline edges of one connected part, and cuts off a loop whenever a vertex comes up
// again. `places` is scratch memory that holds `absent` for each vertex.
std::vector<Loop> loops_of(Vector<Edge> edges, Vector<std::uint32_t>& places) {
  std::ranges::sort(edges);
  Vector<std::uint8_t> used(edges.size(), 0);
  std::vector<Loop> loops;
  Loop path;
  for (std::size_t start = 0; start < edges.size(); ++start) {
    for (std::size_t at = start; used[at] == 0;) {
      const auto [from, to] = edges[at];
      used[at] = 1;
      places[from] = static_cast<std::uint32_t>(path.size());
      path.push_back(from);
      if (const std::uint32_t place = places[to]; place != IndexTable::absent) {
        loops.emplace_back(path.begin() + place, path.end());
        path.resize(place);
        for (const std::uint32_t vertex : loops.back()) places[vertex] = IndexTable::absent;
        if (path.empty()) break;
      }
      at = std::ranges::lower_bound(edges, Edge{to, 0}) - edges.begin();
      while (used[at] != 0) ++at;
    }
  }
  return loops;
}

// A loop turns its own way at its least vertex.
bool is_outer(const Loop& loop, const Patch& patch) {
  const std::size_t size = loop.size();
  const auto vertex = [&](std::size_t i) -> const Vertex& {
    return *patch.vertices[loop[i % size]];
  };
  std::size_t lowest = 0;
  for (std::size_t i = 1; i < size; ++i) {
    if (compare(vertex(i), vertex(lowest)) < 0) lowest = i;
  }
  return turn(vertex(lowest + size - 1), vertex(lowest), vertex(lowest + 1), 2) > 0;
}

}  // namespace

FaceBatch cap_of(const Tree& tube, std::span<const Strip> strips, Job& job) {
  Arena arena;
  Vector<Cutter> cutters;
  cutters.reserve(strips.size());
  for (const Strip& strip : strips) {
    const auto end = [&](Line line) { return arena.copy(strip.corner(line, tube_ceiling())); };
    const auto jump = static_cast<std::int8_t>(strip.flipped ? -1 : 1);
    cutters.push_back({strip.support, {end(strip.left), end(strip.right)}, {jump, jump}});
  }
  job.checkpoint();
  PlaneForest walls;
  const Enclosure around(padded(tube.node()->bounds), walls);
  FaceTree tree(job);
  FaceBatch cap;
  for (const Piece& piece : tree.cut(around.section(tube_ceiling(), arena), cutters)) {
    job.checkpoint();
    bool inside = piece.labels[0] == Label::inside;
    if (piece.labels[0] == Label::unknown) {
      const Vertex point = piece.polygon.inner_point(0);
      Box cell = tube_space;
      const Tree list = locate(tube, cell, point);
      inside = winding_at(list, cell, point) > 0;
    }
    if (inside) cap.add(piece.polygon, false);
  }
  return cap;
}

Triangulation triangulate_cap(std::span<const Face> cap, Job& job) {
  Patch patch;
  Triangulator(job).cover(cap, patch);
  Triangulation result;
  result.vertices.resize(patch.vertices.size());
  job.for_chunks(patch.vertices.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Point p = patch.vertices[i]->rounded();
      result.vertices[i] = {p[0], p[1]};
    }
  });
  result.triangles.assign(patch.triangles.begin(), patch.triangles.end());

  const EdgeRings rings(result.triangles, result.vertices.size(), job);
  const DisjointSets::Numbering parts = linked_faces(rings, job).numbered();
  const Grouped<Edge> rims(parts.count, [&](const auto& add) {
    for (HalfEdge side = 0; side < rings.size(); ++side) {
      if (rings.next(side) != side) continue;
      add(parts.set_of[face_of(side)], edge_at(result.triangles, side));
    }
  });
  Vector<std::uint32_t> places(result.vertices.size(), IndexTable::absent);
  for (std::uint32_t part = 0; part < parts.count; ++part) {
    std::vector<Loop>& loops =
        result.polygons.emplace_back(loops_of({rims[part].begin(), rims[part].end()}, places));
    if (loops.size() == 1) continue;
    std::stable_partition(loops.begin(), loops.end(),
                          [&](const Loop& loop) { return is_outer(loop, patch); });
  }
  return result;
}

}  // namespace cleave
