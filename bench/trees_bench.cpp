// The splitters compared, and the size of random trees of segments against their bound.
#include <benchmark/benchmark.h>

#include <cleave/cleave.hpp>
#include <cmath>
#include <ctime>
#include <random>

namespace cleave {
namespace {

double fraction(std::mt19937_64& random) { return static_cast<double>(random() >> 11) * 0x1p-53; }

Vec3 point_in_cube(std::mt19937_64& random) {
  return {fraction(random), fraction(random), fraction(random)};
}

Mesh scattered_triangles() {
  std::mt19937_64 random(1);  // NOLINT(cert-msc*): the same scene on every run.
  Mesh mesh;
  for (std::uint32_t i = 0; i < 3 * 5000; i += 3) {
    const Vec3 at = point_in_cube(random);
    for (int k = 0; k < 3; ++k) {
      const Vec3 step = point_in_cube(random);
      mesh.vertices.push_back({at.x + 0.06 * step.x, at.y + 0.06 * step.y, at.z + 0.06 * step.z});
    }
    mesh.triangles.push_back({i, i + 1, i + 2});
  }
  return mesh;
}

Mesh rolling_terrain() {
  constexpr std::uint32_t side = 51;
  Mesh mesh;
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column) {
      const double x = column / (side - 1.0), y = row / (side - 1.0);
      mesh.vertices.push_back({x, y, 0.5 + 0.2 * std::sin(9 * x) * std::cos(7 * y)});
      if (row == 0 || column == 0) continue;
      const std::uint32_t last = row * side + column;
      mesh.triangles.push_back({last - side - 1, last - side, last});
      mesh.triangles.push_back({last - side - 1, last, last - 1});
    }
  }
  return mesh;
}

// The mean time of `query` at random points, in microseconds.
template <class Query>
double query_time(int count, const Query& query) {
  std::mt19937_64 random(2);  // NOLINT(cert-msc*)
  const std::clock_t start = std::clock();
  for (int i = 0; i < count; ++i) query(point_in_cube(random));
  return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / count;
}

// The time is that of building the tree.
void splitters(benchmark::State& state, Mesh (*scene)()) {
  constexpr std::array names = {"expected_cost", "input_order", "random"};
  const Mesh mesh = scene();
  const TreeOptions options = {static_cast<Splitter>(state.range(0))};
  BspTree tree = BspTree::from_triangles({});
  for ([[maybe_unused]] auto _ : state)
    tree = BspTree::from_triangles(mesh, options, {.threads = 1});
  state.SetLabel(names[state.range(0)]);
  const TreeStatistics statistics = tree.statistics();
  state.counters["nodes"] = static_cast<double>(statistics.nodes);
  state.counters["fragments"] = static_cast<double>(statistics.fragments);
  state.counters["locate_us"] =
      query_time(100'000, [&](Vec3 p) { benchmark::DoNotOptimize(tree.locate(p)); });
  state.counters["trace_us"] = query_time(20'000, [&](Vec3 p) {
    benchmark::DoNotOptimize(tree.trace({p.x, p.y, 2}, {p.z - 0.5, 0.1, -2}));
  });
  state.counters["order_us"] =
      query_time(10, [&](Vec3 p) { tree.back_to_front(p, [](const TreeFace& /*face*/) {}); });
}
BENCHMARK_CAPTURE(splitters, scattered, scattered_triangles)
    ->DenseRange(0, 2)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(splitters, terrain, rolling_terrain)
    ->DenseRange(0, 2)
    ->Unit(benchmark::kMillisecond);

// The bound is for segments that do not cross, so each keeps to its own square of a grid.
void segment_fragments(benchmark::State& state) {
  const auto count = static_cast<int>(state.range(0));
  const auto side = static_cast<int>(std::ceil(std::sqrt(count)));
  std::mt19937_64 random(3);  // NOLINT(cert-msc*)
  std::vector<LineSegment> segments;
  for (int i = 0; i < count; ++i) {
    const int row = i / side, column = i % side;
    const auto end = [&] { return Vec2{column + fraction(random), row + fraction(random)}; };
    segments.push_back({end(), end()});
  }
  double fragments = 0;
  for ([[maybe_unused]] auto _ : state) {
    const auto tree =
        SegmentTree::from_segments(segments, {Splitter::random, random()}, {.threads = 1});
    fragments += static_cast<double>(tree.upright().statistics().fragments);
  }
  state.counters["fragments"] = {fragments, benchmark::Counter::kAvgIterations};
  state.counters["bound"] = count + 2 * count * std::log(count);
}
BENCHMARK(segment_fragments)
    ->RangeMultiplier(10)
    ->Range(10, 100'000)
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cleave
