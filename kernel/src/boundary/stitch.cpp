#include "boundary/stitch.hpp"

#include "boundary/rim_vertices.hpp"
#include "geometry/predicates.hpp"
#include "geometry/round_all.hpp"
#include "mesh/t_junctions.hpp"

namespace cleave {
namespace {

constexpr std::size_t vertices_per_task = 512;

// Splits the triangles of `mesh` from `first` on. Each keeps its place for one of its pieces.
void close_t_junctions(std::span<const Edge> unbalanced, const RimVertices& rim, std::size_t first,
                       Mesh& mesh) {
  if (unbalanced.empty()) return;
  const auto in_line = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return collinear(rim[a], rim[b], rim[c]);
  };
  const auto order = [&](std::uint32_t a, std::uint32_t b) { return compare(rim[a], rim[b]); };
  const EdgeSplits splits(unbalanced, {in_line, order});
  Vector<Triangle> pieces;
  for (std::size_t i = first, end = mesh.triangles.size(); i < end; ++i) {
    if (!splits.split(mesh.triangles[i], pieces)) continue;
    mesh.triangles[i] = pieces[0];
    mesh.triangles.insert(mesh.triangles.end(), pieces.begin() + 1, pieces.end());
    if (!mesh.origins.empty())
      mesh.origins.resize(mesh.triangles.size(), FaceOrigin(mesh.origins[i]));
    pieces.clear();
  }
}

}  // namespace

void weld(Patch& patch, bool cancels) {
  Vector<std::uint32_t> numbers(patch.vertices.size());
  IndexTable table(numbers.size());
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Vertex& vertex = *patch.vertices[i];
    numbers[i] = table.intern(hash_of(vertex.at), count, [&](std::uint32_t other) {
      return patch.vertices[other]->at == vertex.at && identical(*patch.vertices[other], vertex);
    });
    patch.vertices[count] = &vertex;
    count += numbers[i] == count ? 1 : 0;
  }
  patch.vertices.resize(count);
  for (Triangle& triangle : patch.triangles) {
    for (std::uint32_t& corner : triangle) corner = numbers[corner];
  }
  for (Edge& edge : patch.outline) edge = {numbers[edge[0]], numbers[edge[1]]};
  if (cancels) patch.outline = unbalanced_edges(patch.outline);
}

void round_vertices(Patch& patch, Job& job) {
  const std::span<const Vertex* const> vertices = patch.vertices;
  patch.rounded.resize(vertices.size());
  job.for_chunks(vertices.size(), vertices_per_task, [&](std::size_t begin, std::size_t end) {
    std::array<Point, vertices_per_task> points;
    round_all(vertices.subspan(begin, end - begin), points.data());
    for (std::size_t i = begin; i < end; ++i) patch.rounded[i] = {*vertices[i], points[i - begin]};
  });
}

Vector<std::uint8_t> stitch(const Patch& seam, std::span<const Patch> patches, Mesh& mesh,
                            Job& job) {
  const auto first_rim = static_cast<std::uint32_t>(mesh.vertices.size());
  const std::size_t first_triangle = mesh.triangles.size();
  Vector<const Patch*> all = {&seam};
  std::size_t triangles = seam.triangles.size(), edges = seam.outline.size();
  for (const Patch& patch : patches) {
    all.push_back(&patch);
    triangles += patch.triangles.size();
    edges += patch.outline.size();
  }
  if (triangles == 0) return {};

  const RimVertices rim(all, first_rim, job);
  Vector<std::uint8_t> inexact;
  Vector<Edge> unbalanced;
  const auto append = [&] {
    inexact = rim.append_to(mesh);
    mesh.triangles.reserve(first_triangle + triangles);
    for (std::size_t i = 0; i < all.size(); ++i) {
      job.checkpoint();
      // Corners from `first_own` on stand for the patch's own vertices.
      const std::uint32_t first_own = i == 0 ? first_rim : 0;
      const std::uint32_t* const numbers = rim.numbers_of(i);
      for (const auto& [a, b, c] : all[i]->triangles) {
        const auto number = [&](std::uint32_t corner) {
          return corner < first_own ? corner : numbers[corner - first_own];
        };
        mesh.triangles.push_back({number(a), number(b), number(c)});
      }
      mesh.origins.append_range(all[i]->origins);
    }
  };
  job.fork(edges > vertices_per_task, append, [&] {
    Vector<Edge> outline;
    outline.reserve(edges);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::uint32_t* const numbers = rim.numbers_of(i);
      for (const auto& [from, to] : all[i]->outline)
        outline.push_back({numbers[from], numbers[to]});
    }
    job.checkpoint();
    unbalanced = unbalanced_edges(outline);
  });
  close_t_junctions(unbalanced, rim, first_triangle, mesh);
  return inexact;
}

}  // namespace cleave
