// Each stage of the predicates by itself, on nearly coplanar points.
#include <benchmark/benchmark.h>

#include <deque>

#include "geometry/orientation.hpp"
#include "geometry/predicates.hpp"
#include "support/shapes.hpp"

namespace cleave::bench {
namespace {

constexpr std::size_t sample_count = 256;

Point any_point(test::Random& random) {
  return {test::draw_real(random, 1, 2), test::draw_real(random, 1, 2),
          test::draw_real(random, 1, 2)};
}

// A tiny `spread` in one point's coordinates makes the exact numbers wide.
template <class Stage>
void predicate_orient3d(benchmark::State& state, Stage stage, double spread) {
  test::Random random(1);
  std::vector<std::array<Point, 4>> samples(sample_count);
  for (auto& [a, b, c, d] : samples) {
    a = scaled(any_point(random), spread);
    b = any_point(random);
    c = any_point(random);
    d = b + c - a;
  }
  std::size_t i = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const auto& [a, b, c, d] = samples[i++ % sample_count];
    benchmark::DoNotOptimize(stage(a, b, c, d));
  }
}
BENCHMARK_CAPTURE(predicate_orient3d, filter, orient3d_filtered, 1);
BENCHMARK_CAPTURE(predicate_orient3d, integer_61_bits, orient3d_integer, 1);
BENCHMARK_CAPTURE(predicate_orient3d, integer_125_bits, orient3d_integer, 1e-15);
BENCHMARK_CAPTURE(predicate_orient3d, fixed_dyadic, orient3d_dyadic, 1);
BENCHMARK_CAPTURE(predicate_orient3d, big_dyadic, orient3d_dyadic, 1e-300);

// `stage` is given a vertex of three planes, and a fourth plane.
template <class Stage>
void predicate_vertex(benchmark::State& state, Stage stage) {
  test::Random random(2);
  std::deque<Plane> planes;
  for (std::size_t i = 0; i < sample_count + 3; ++i) {
    planes.emplace_back(std::array{any_point(random), any_point(random), any_point(random)},
                        nullptr, PlaneId::none);
  }
  std::vector<std::pair<Vertex, const Plane*>> samples;
  samples.reserve(sample_count);
  for (std::size_t i = 0; i < sample_count; ++i) {
    samples.emplace_back(Vertex::crossing(planes[i], Line::cut(planes[i + 1]), planes[i + 2]),
                         &planes[i + 3]);
  }
  std::size_t i = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const auto& [vertex, plane] = samples[i++ % sample_count];
    benchmark::DoNotOptimize(stage(vertex, *plane));
  }
}

Vertex construct(const Vertex& v, const Plane& plane) {
  return Vertex::crossing(*v.planes[0], Line::cut(*v.planes[1]), plane);
}
int on_own_plane(const Vertex& v, const Plane& /*plane*/) { return side(v, *v.planes[2]); }
Point round_vertex(const Vertex& v, const Plane& /*plane*/) { return v.rounded(); }

BENCHMARK_CAPTURE(predicate_vertex, construct, construct);
BENCHMARK_CAPTURE(predicate_vertex, side_filter, side);
BENCHMARK_CAPTURE(predicate_vertex, side_by_construction, on_own_plane);
BENCHMARK_CAPTURE(predicate_vertex, side_dyadic, side_dyadic);
BENCHMARK_CAPTURE(predicate_vertex, round, round_vertex);

}  // namespace
}  // namespace cleave::bench
