#include "boundary/triangulator.hpp"

#include "boundary/ears.hpp"

namespace cleave {
namespace {

void add_convex(Face face, Patch& patch) {
  const Polygon polygon = face.fragment().polygon();
  const auto size = static_cast<std::uint32_t>(polygon.size());
  const auto first = static_cast<std::uint32_t>(patch.vertices.size());
  for (std::uint32_t i = 0; i < size; ++i) {
    patch.add(polygon[face.flipped() ? size - 1 - i : i]);
    patch.outline.push_back({first + i, i + 1 == size ? first : first + i + 1});
    if (i >= 2) patch.triangles.push_back({first, first + i - 1, first + i});
  }
}

}  // namespace

void Triangulator::cover(std::span<const Face> fragments, Patch& patch) {
  const std::array sizes = {patch.vertices.size(), patch.triangles.size(), patch.outline.size()};
  const auto succeeded = [&](bool success) {
    if (success) return true;
    patch.vertices.resize(sizes[0]);
    patch.triangles.resize(sizes[1]);
    patch.outline.resize(sizes[2]);
    return false;
  };
  if (fragments.size() > 1 && (succeeded(triangulate_by_ears(fragments, patch)) ||
                               succeeded(sweep_.triangulate(fragments, patch))))
    return;

  // The sweep fails only if fragments overlap, when a mesh was wrongly said to be valid.
  for (const Face face : fragments) add_convex(face, patch);
}

void Triangulator::cover_evenly(std::span<const Face> fragments, Patch& patch) {
  const std::size_t triangles = patch.triangles.size(), vertices = patch.vertices.size();
  cover(fragments, patch);
  flips_.improve(patch, triangles, vertices, *fragments[0].fragment().polygon().support,
                 fragments[0].orientation(), job_);
}

}  // namespace cleave
