// Manifold, in doubles, where CMake found it.
#ifdef CLEAVE_BENCH_MANIFOLD
#include <benchmark/benchmark.h>
#include <manifold/manifold.h>

#include "workloads.hpp"

namespace cleave::bench {
namespace {

using manifold::Manifold;

Manifold manifold_of(const Mesh& mesh) {
  manifold::MeshGL64 arrays;
  arrays.vertProperties.reserve(3 * mesh.vertices.size());
  arrays.triVerts.reserve(3 * mesh.triangles.size());
  for (const auto& [x, y, z] : mesh.vertices) {
    arrays.vertProperties.insert(arrays.vertProperties.end(), {x, y, z});
  }
  for (const Triangle& t : mesh.triangles) {
    arrays.triVerts.append_range(t);
  }
  return {arrays};
}

Mesh mesh_of(const manifold::MeshGL64& arrays) {
  Mesh mesh = {std::vector<Vec3>(arrays.NumVert()), std::vector<Triangle>(arrays.NumTri())};
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const double* at = &arrays.vertProperties[i * arrays.numProp];
    mesh.vertices[i] = {at[0], at[1], at[2]};
  }
  for (std::size_t i = 0; i < arrays.triVerts.size(); ++i) {
    mesh.triangles[i / 3][i % 3] = static_cast<std::uint32_t>(arrays.triVerts[i]);
  }
  return mesh;
}

}  // namespace

std::optional<Mesh> run_manifold(const Workload& workload) {
  std::vector<Manifold> peers;
  peers.reserve(workload.operands.size());
  for (const Mesh& mesh : workload.operands) peers.push_back(manifold_of(mesh));
  if (workload.last_placement) {
    manifold::mat3x4 map;
    for (int row = 0; row < 3; ++row) {
      for (int k = 0; k < 4; ++k) map[k][row] = workload.last_placement->rows[row][k];
    }
    peers.back() = peers.back().Transform(map);
  }
  Manifold result = peers[0];
  if (workload.kind == Workload::Kind::steps) {
    for (const Manifold& tool : std::span(peers).subspan(1)) {
      result -= tool;
      benchmark::DoNotOptimize(result.Volume());
    }
  } else {
    const bool unites = workload.kind == Workload::Kind::unite;
    result =
        Manifold::BatchBoolean(peers, unites ? manifold::OpType::Add : manifold::OpType::Subtract);
  }
  if (result.Status() != Manifold::Error::NoError) return std::nullopt;
  return mesh_of(result.GetMeshGL64());
}

}  // namespace cleave::bench
#endif
