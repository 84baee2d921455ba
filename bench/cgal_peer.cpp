// CGAL's corefinement, with exact predicates and rounded constructions: its fastest set-up.
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polygon_mesh_processing/corefinement.h>
#include <CGAL/Polygon_mesh_processing/measure.h>
#include <CGAL/Surface_mesh.h>
#include <benchmark/benchmark.h>

#include "support/surface_mesh.hpp"
#include "workloads.hpp"

namespace cleave::bench {
namespace {

namespace pmp = CGAL::Polygon_mesh_processing;
using Peer = CGAL::Surface_mesh<CGAL::Epick::Point_3>;

Mesh mesh_of(Peer& peer) {
  peer.collect_garbage();
  Mesh mesh;
  for (const auto& p : peer.points()) mesh.vertices.push_back({p.x(), p.y(), p.z()});
  for (const auto face : peer.faces()) {
    const auto side = peer.halfedge(face);
    mesh.triangles.push_back({peer.source(side), peer.target(side), peer.target(peer.next(side))});
  }
  return mesh;
}

// Neighbours in the list are merged first, which keeps the operands of most calls small.
bool unite_into_first(std::span<Peer> peers) {
  for (std::size_t step = 1; step < peers.size(); step *= 2) {
    for (std::size_t i = 0; i + step < peers.size(); i += 2 * step) {
      if (!pmp::corefine_and_compute_union(peers[i], peers[i + step], peers[i])) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Mesh> run_cgal(const Workload& workload) {
  std::vector<Peer> peers;
  peers.reserve(workload.operands.size());
  for (const Mesh& mesh : workload.operands) peers.push_back(test::surface_mesh_of<Peer>(mesh));
  if (workload.last_placement) {
    for (auto& p : peers.back().points()) {
      const auto row = [&](int k) {
        const auto& [x, y, z, shift] = workload.last_placement->rows[k];
        return x * p.x() + y * p.y() + z * p.z() + shift;
      };
      p = {row(0), row(1), row(2)};
    }
  }
  if (workload.kind == Workload::Kind::unite) {
    return unite_into_first(peers) ? std::optional(mesh_of(peers[0])) : std::nullopt;
  }
  const bool steps = workload.kind == Workload::Kind::steps;
  const std::span<Peer> tools = std::span(peers).subspan(1);
  if (!steps && !unite_into_first(tools)) return std::nullopt;
  for (Peer& tool : steps ? tools : tools.first(1)) {
    if (!pmp::corefine_and_compute_difference(peers[0], tool, peers[0])) return std::nullopt;
    if (steps) benchmark::DoNotOptimize(pmp::volume(peers[0]));
  }
  return mesh_of(peers[0]);
}

}  // namespace cleave::bench
