// The peer of query_bench.cpp, with exact predicates. Making the Surface_mesh is not timed.
#include <CGAL/AABB_face_graph_triangle_primitive.h>
#include <CGAL/AABB_traits.h>
#include <CGAL/AABB_tree.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polygon_mesh_processing/intersection.h>
#include <CGAL/Side_of_triangle_mesh.h>
#include <CGAL/Surface_mesh.h>

#include "query_workloads.hpp"
#include "support/surface_mesh.hpp"

namespace cleave::bench {
namespace {

using Kernel = CGAL::Epick;
using Peer = CGAL::Surface_mesh<Kernel::Point_3>;
using Primitive = CGAL::AABB_face_graph_triangle_primitive<Peer>;

Peer first_peer() { return test::surface_mesh_of<Peer>(scan(query_triangles, 1)); }

void classify_cgal(benchmark::State& state) {
  const Peer peer = first_peer();
  const std::vector<Vec3> points = query_points();
  for (auto _ : state) {
    const CGAL::Side_of_triangle_mesh<Peer, Kernel> side(peer);
    state.counters["inside"] = static_cast<double>(std::ranges::count_if(
        points, [&](Vec3 p) { return side({p.x, p.y, p.z}) == CGAL::ON_BOUNDED_SIDE; }));
  }
}
BENCHMARK(classify_cgal)->Unit(benchmark::kMillisecond);

void raycast_cgal(benchmark::State& state) {
  const Peer peer = first_peer();
  const std::vector<Ray> rays = query_rays();
  for (auto _ : state) {
    const CGAL::AABB_tree<CGAL::AABB_traits<Kernel, Primitive>> tree(peer.faces().begin(),
                                                                     peer.faces().end(), peer);
    state.counters["hits"] = static_cast<double>(std::ranges::count_if(rays, [&](const Ray& ray) {
      const auto& [p, d] = ray;
      const Kernel::Ray_3 query(Kernel::Point_3(p.x, p.y, p.z), Kernel::Vector_3(d.x, d.y, d.z));
      return tree.first_intersection(query).has_value();
    }));
  }
}
BENCHMARK(raycast_cgal)->Unit(benchmark::kMillisecond);

void overlaps_cgal(benchmark::State& state) {
  const Peer a = first_peer(), b = test::surface_mesh_of<Peer>(second_scan(state));
  const auto as_solids = CGAL::parameters::do_overlap_test_of_bounded_sides(true);
  for (auto _ : state) {
    state.counters["overlap"] =
        CGAL::Polygon_mesh_processing::do_intersect(a, b, as_solids, as_solids) ? 1 : 0;
  }
}
BENCHMARK(overlaps_cgal)->DenseRange(0, 1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cleave::bench
