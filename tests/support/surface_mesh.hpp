#pragma once

#include <cleave/mesh.hpp>

namespace cleave::test {

// A manifold mesh as a CGAL::Surface_mesh.
template <class SurfaceMesh>
SurfaceMesh surface_mesh_of(const Mesh& mesh) {
  using Index = typename SurfaceMesh::Vertex_index;
  const auto faces = static_cast<std::uint32_t>(mesh.triangles.size());
  SurfaceMesh result;
  result.reserve(static_cast<std::uint32_t>(mesh.vertices.size()), faces * 3 / 2, faces);
  for (const auto& [x, y, z] : mesh.vertices) result.add_vertex({x, y, z});
  for (const auto& [a, b, c] : mesh.triangles) result.add_face(Index(a), Index(b), Index(c));
  return result;
}

}  // namespace cleave::test
