// Modelling operations, each at two sizes a factor of ten apart.
#include <benchmark/benchmark.h>

#include <cleave/cleave.hpp>
#include <cleave/csg.hpp>
#include <cmath>

namespace cleave {
namespace {

int size_of(const benchmark::State& state) { return static_cast<int>(state.range(0)); }

void hull_of_two_cylinders(benchmark::State& state) {
  const Solid post = make_cylinder(1, 2, size_of(state));
  const std::array posts = {post, post.rotated({10, 20, 0}).translated({3.1, 0, 0})};
  for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(convex_hull(posts));
}

void minkowski_of_cup_and_sphere(benchmark::State& state) {
  const Solid cup = make_box({0, 0, 0}, {9, 9, 9}) - make_box({1, 1, 1}, {8, 8, 10});
  const Solid ball = make_sphere(0.5, static_cast<int>(std::sqrt(size_of(state))));
  for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(minkowski_sum(cup, ball));
}

void offset_of_a_ring(benchmark::State& state) {
  const Region ring = make_circle(9, size_of(state)) - make_circle(5, size_of(state));
  for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(offset(ring, -1));
}

void twisted_extrusion(benchmark::State& state) {
  const Region disc = make_circle(3, 40).transformed({{{{1, 0, 2}, {0, 1, 0}}}});
  const ExtrudeOptions options = {.twist = 3.6 * size_of(state), .slices = size_of(state)};
  for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(extrude(disc, 50, options));
}

// Every cube is flush with its neighbours, at coordinates that no double holds.
void model_of_flush_cubes(benchmark::State& state) {
  std::string text;
  for (int i = 0; i < size_of(state); ++i) {
    text += "multmatrix([[1, 0, 0, " + std::to_string(i % 30 * 0.7) + "], [0, 1, 0, " +
            std::to_string(i * 0.02) + "], [0, 0, 1, 0.1]]) cube(1);\n";
  }
  for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(evaluate_csg(text));
}

void sizes(benchmark::internal::Benchmark* bench) {
  bench->Arg(300)->Arg(3000)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();
}

BENCHMARK(hull_of_two_cylinders)->Apply(sizes);
BENCHMARK(minkowski_of_cup_and_sphere)->Apply(sizes);
BENCHMARK(offset_of_a_ring)->Apply(sizes);
BENCHMARK(twisted_extrusion)->Apply(sizes);
BENCHMARK(model_of_flush_cubes)->Apply(sizes);

}  // namespace
}  // namespace cleave
