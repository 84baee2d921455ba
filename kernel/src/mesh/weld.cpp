#include "cleave/weld.hpp"

#include <string>

#include "mesh/linked_faces.hpp"

#include "mesh/point_table.hpp"

namespace cleave {

struct Welder::Table : PointTable<std::vector<Vec3>> {
  using PointTable::PointTable;
};

Welder::Welder(std::size_t expected_vertices)
    : table_(std::make_unique<Table>(expected_vertices)) {}
Welder::Welder(Welder&&) noexcept = default;
Welder& Welder::operator=(Welder&&) noexcept = default;
Welder::~Welder() = default;

std::uint32_t Welder::add(const Vec3& point) { return table_->add(point); }

std::vector<Vec3> Welder::take() && { return std::move(*table_).take(); }

Mesh weld(const Mesh& mesh) {
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (std::ranges::max(mesh.triangles[i]) < mesh.vertices.size()) continue;
    throw Error(ErrorCode::invalid_mesh,
                "triangle " + std::to_string(i) + " names a vertex that the mesh does not have");
  }
  Mesh welded;
  welded.triangles = mesh.triangles;
  welded.vertices = weld_corners<std::vector<Vec3>>(
      mesh.vertices.size(), [&](std::size_t i) { return mesh.vertices[i]; }, welded.triangles,
      [] {});
  return welded;
}

std::size_t count_shells(const Mesh& mesh) {
  const Mesh welded = weld(mesh);
  return Job::result_of({}, [&](Job& job) {
    const EdgeRings rings(welded.triangles, welded.vertices.size(), job);
    const auto has_length = [&](HalfEdge side) {
      const auto [from, to] = edge_at(welded.triangles, side);
      return from != to;
    };
    return linked_faces(rings, job, has_length).numbered().count;
  });
}

}  // namespace cleave
