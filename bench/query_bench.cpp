// Queries on one thread. cgal_query_bench.cpp has the peer of the first three.
#include <algorithm>
#include <cmath>

#include "query_workloads.hpp"

namespace cleave::bench {
namespace {

const Context one_thread = {.threads = 1};

Solid imported(const Mesh& mesh) {
  return Solid::from_mesh(mesh, {.assume_valid = true}, one_thread);
}

void classify_cleave(benchmark::State& state) {
  const Mesh mesh = scan(query_triangles, 1);
  const std::vector<Vec3> points = query_points();
  for (auto _ : state) {
    const std::vector<Location> locations = imported(mesh).classify(points, one_thread);
    state.counters["inside"] = static_cast<double>(std::ranges::count(locations, Location::inside));
  }
}
BENCHMARK(classify_cleave)->Unit(benchmark::kMillisecond);

void raycast_cleave(benchmark::State& state) {
  const Mesh mesh = scan(query_triangles, 1);
  const std::vector<Ray> rays = query_rays();
  for (auto _ : state) {
    const Solid solid = imported(mesh);
    state.counters["hits"] = static_cast<double>(std::ranges::count_if(
        rays, [&](const Ray& ray) { return solid.raycast(ray).has_value(); }));
  }
}
BENCHMARK(raycast_cleave)->Unit(benchmark::kMillisecond);

// The import is not timed, as CGAL's Surface_mesh is not; but the solids have never been used.
void overlaps_cleave(benchmark::State& state) {
  const Mesh a = scan(query_triangles, 1), b = second_scan(state);
  for (auto _ : state) {
    state.PauseTiming();
    const Solid first = imported(a), second = imported(b);
    state.ResumeTiming();
    state.counters["overlap"] = overlaps(first, second, one_thread) ? 1 : 0;
  }
}
BENCHMARK(overlaps_cleave)->DenseRange(0, 1)->Unit(benchmark::kMillisecond);

// The same cut by a half-space, in case 0, and by a box.
void cut_by_half_space_or_box(benchmark::State& state) {
  const Mesh mesh = scan(query_triangles, 1);
  const Solid tool = state.range(0) == 0
                         ? half_space(OrientedPlane::with_normal({0, 0, 0}, {0, 0, 1}))
                         : test::box_solid({-2, -2, -2}, {2, 2, 0});
  const Affine tilt = {{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0.25, 0.5, 1, 0.125}}}};
  const Solid tilted = tool.transformed(tilt);
  for (auto _ : state) benchmark::DoNotOptimize(subtract(imported(mesh), tilted, one_thread));
}
BENCHMARK(cut_by_half_space_or_box)->DenseRange(0, 1)->Unit(benchmark::kMillisecond);

void slice_scan(benchmark::State& state) {
  const Solid solid = imported(scan(static_cast<int>(state.range(0)), 1));
  for (auto _ : state) benchmark::DoNotOptimize(slice(solid, 0.1, one_thread).outlines(one_thread));
}
BENCHMARK(slice_scan)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);

void components_and_mass_of_scan(benchmark::State& state) {
  const Solid solid = imported(scan(static_cast<int>(state.range(0)), 1));
  for (auto _ : state) {
    benchmark::DoNotOptimize(mass_properties(components(solid, one_thread)[0], one_thread));
  }
}
BENCHMARK(components_and_mass_of_scan)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

// Discs of 32 sides at random places, each meeting a few others: from outlines to outlines.
void unite_discs(benchmark::State& state) {
  test::Random random(5);
  const double width = 1.5 * std::sqrt(static_cast<double>(state.range(0)));
  std::vector<Outline> circles(state.range(0));
  for (Outline& circle : circles) {
    const Vec2 centre = {test::draw_real(random, 0, width), test::draw_real(random, 0, width)};
    for (int i = 0; i < 32; ++i) {
      circle.push_back({centre.x + std::cos(i * M_PI / 16), centre.y + std::sin(i * M_PI / 16)});
    }
  }
  for (auto _ : state) {
    std::vector<Region> discs;
    discs.reserve(circles.size());
    for (const Outline& circle : circles) discs.push_back(Region::from_outline(circle));
    benchmark::DoNotOptimize(unite(discs, one_thread).outlines(one_thread));
  }
}
BENCHMARK(unite_discs)->Arg(2)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cleave::bench
