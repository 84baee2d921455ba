#include "boundary/stitch.hpp"

#include "geometry/predicates.hpp"
#include "mesh/t_junctions.hpp"

namespace cleave {
namespace {

struct Welded {
  Vector<std::uint32_t> numbers;  // For each of the given vertices.
  Vector<const Vertex*> vertices;
};

// Numbers the vertices that differ, by `same`, in order. Equal ones must have equal `key`s.
template <class Key, class Same>
Welded weld_by(std::span<const Vertex* const> vertices, const Key& key, const Same& same) {
  Welded welded = {Vector<std::uint32_t>(vertices.size()), {}};
  welded.vertices.reserve(vertices.size());
  IndexTable table(vertices.size());
  for (std::uint32_t i = 0; i < vertices.size(); ++i) {
    const std::uint32_t first = table.intern(hash_of(key(i)), i, [&](std::uint32_t other) {
      return key(other) == key(i) && same(*vertices[other], *vertices[i]);
    });
    welded.numbers[i] =
        first == i ? static_cast<std::uint32_t>(welded.vertices.size()) : welded.numbers[first];
    if (first == i) welded.vertices.push_back(vertices[i]);
  }
  return welded;
}

// Rounding is dear, so copies of one definition are welded before it. Equal points round alike, and
// that finds the rest.
Welded weld_and_round(std::span<const Vertex* const> vertices, Mesh& mesh, Job& job) {
  Welded copies = weld_by(
      vertices, [&](std::uint32_t i) -> const Point& { return vertices[i]->at; },
      [](const Vertex& a, const Vertex& b) { return identical(a, b); });
  Vector<Point> rounded(copies.vertices.size());
  job.for_chunks(rounded.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) rounded[i] = copies.vertices[i]->rounded();
  });
  Welded points = weld_by(
      copies.vertices, [&](std::uint32_t i) -> const Point& { return rounded[i]; },
      [](const Vertex& a, const Vertex& b) { return identical(a, b) || compare(a, b) == 0; });
  std::uint32_t written = 0;
  for (std::size_t i = 0; i < rounded.size(); ++i) {
    if (points.numbers[i] != written) continue;
    mesh.vertices.push_back(to_vec3(rounded[i]));
    ++written;
  }
  for (std::uint32_t& number : copies.numbers) number = points.numbers[number];
  return {std::move(copies.numbers), std::move(points.vertices)};
}

}  // namespace

void stitch(Patch seam, std::span<const Patch> patches, Mesh& mesh, Job& job) {
  const auto first_rim = static_cast<std::uint32_t>(mesh.vertices.size());
  Patch all = std::move(seam);
  for (const Patch& patch : patches) {
    const auto shift = static_cast<std::uint32_t>(all.vertices.size());
    all.vertices.insert(all.vertices.end(), patch.vertices.begin(), patch.vertices.end());
    for (const auto& [from, to] : patch.outline) all.outline.push_back({from + shift, to + shift});
    const std::uint32_t base = first_rim + shift;
    for (const auto& [a, b, c] : patch.triangles)
      all.triangles.push_back({a + base, b + base, c + base});
  }
  if (all.triangles.empty()) return;

  const Welded welded = weld_and_round(all.vertices, mesh, job);
  for (Edge& edge : all.outline) {
    for (std::uint32_t& end : edge) end = first_rim + welded.numbers[end];
  }
  const auto vertex = [&](std::uint32_t i) -> const Vertex& {
    return *welded.vertices[i - first_rim];
  };
  const auto in_line = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return collinear(vertex(a), vertex(b), vertex(c));
  };
  const auto order = [&](std::uint32_t a, std::uint32_t b) {
    return compare(vertex(a), vertex(b));
  };
  const EdgeSplits splits(unbalanced_edges(all.outline), {in_line, order});
  job.checkpoint();

  Vector<Triangle> pieces;
  for (Triangle triangle : all.triangles) {
    for (std::uint32_t& corner : triangle) {
      if (corner >= first_rim) corner = first_rim + welded.numbers[corner - first_rim];
    }
    if (splits.empty() || !splits.split(triangle, pieces)) mesh.triangles.push_back(triangle);
  }
  mesh.triangles.insert(mesh.triangles.end(), pieces.begin(), pieces.end());
}

}  // namespace cleave
