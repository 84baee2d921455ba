// How time and memory grow with the size of a solid, the length of a chain and the number of
// operands; and how soon a call stops when it is cancelled.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <string>
#include <thread>

#include "memory_gauge.hpp"
#include "timing.hpp"
#include "workloads.hpp"

namespace cleave::bench {
namespace {

using namespace test;
using Clock = std::chrono::steady_clock;

// The tool shrinks with the triangles, so that it cuts about as many at each size. A first round of
// cuts, which expands the tree's upper levels, is not timed.
void growth_small_cut(benchmark::State& state) {
  constexpr int cuts = 200;
  const Mesh mesh = scan(static_cast<int>(state.range(0)), 1);
  const double radius = 8 / std::sqrt(static_cast<double>(state.range(0)));
  Random random(1);
  const auto next_tool = [&] {
    const Mesh tool = tumbled(sphere_mesh(radius / 2, 8, 12), random, radius / 8);
    return solid_of(moved(tool, mesh.vertices[random() % mesh.vertices.size()]));
  };
  Solid stock = solid_of(mesh);
  for (int i = 0; i < cuts; ++i) stock = stock - next_tool();
  benchmark::DoNotOptimize(stock.volume());
  std::vector<Solid> tools(cuts);
  std::ranges::generate(tools, next_tool);
  std::size_t step = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize((stock - tools[step++ % cuts]).volume());
  }
}
BENCHMARK(growth_small_cut)
    ->RangeMultiplier(10)
    ->Range(10'000, 1'000'000)
    ->Iterations(200)
    ->Apply(whole_process);

// The time is that of one step, over the hundred that lead up to the given one.
constexpr int timed_steps = 100;

// A pocket gains walls as it deepens. A block that is faced keeps a boundary of one size.
void growth_chain(benchmark::State& state, double rim) {
  std::vector<Mesh> meshes = milling(static_cast<int>(state.range(0))).operands;
  meshes[0] = box_mesh({-rim, -rim, -100}, {milled_side + rim, milled_side + rim, 0});
  const MemoryGauge gauge;
  Solid stock = solid_of(meshes[0]);
  std::size_t step = 1;
  const auto cut = [&] {
    stock = stock - solid_of(meshes[step++]);
    benchmark::DoNotOptimize(stock.volume());
  };
  while (step + timed_steps < meshes.size()) cut();
  for ([[maybe_unused]] auto iteration : state) cut();
  state.counters["held_MB"] = gauge.held_megabytes();
  state.counters["triangles"] = static_cast<double>(stock.to_mesh().triangles.size());
}

void long_chains(benchmark::internal::Benchmark* cases) {
  cases->Arg(2500)->Arg(10'000)->Arg(40'000)->Iterations(timed_steps)->Apply(whole_process);
}
BENCHMARK_CAPTURE(growth_chain, pocket, 2)->Apply(long_chains);
BENCHMARK_CAPTURE(growth_chain, facing, -2)->Apply(long_chains);

void growth_operands(benchmark::State& state, Workload (*make)(int)) {
  const Workload workload = make(static_cast<int>(state.range(0)));
  const MemoryGauge gauge;
  state.counters["triangles"] = static_cast<double>(run_cleave(workload).triangles.size());
  state.counters["peak_MB"] = gauge.peak_megabytes();
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(run_cleave(workload));
}

void tenfold(benchmark::internal::Benchmark* cases) {
  cases->Arg(300)->Arg(3000)->Iterations(4)->Apply(whole_process);
}
BENCHMARK_CAPTURE(growth_operands, scattered_balls, scattered_balls)->Apply(tenfold);
BENCHMARK_CAPTURE(growth_operands, flush_holes, flush_holes)->Apply(tenfold);
BENCHMARK_CAPTURE(growth_operands, turned_cubes, turned_cubes)->Apply(tenfold);

// Cancels a checked import, merge and export at even steps through their length. The time is the
// mean wait from the request to the return.
void cancellation(benchmark::State& state, Workload (*make)(int), int size) {
  const Workload workload = make(size);
  const Clock::time_point start = Clock::now();
  run_cleave(workload, {});
  const Clock::duration stride = (Clock::now() - start) / (state.max_iterations + 1);
  double worst = 0;
  std::clock_t worst_work = 0;  // Unlike the wait, it does not depend on what else is running.
  int round = 0;
  for ([[maybe_unused]] auto iteration : state) {
    std::atomic<bool> cancel = false;
    Clock::time_point asked;
    std::clock_t work_when_asked = 0;
    std::thread canceller([&] {
      std::this_thread::sleep_for(++round * stride);
      asked = Clock::now();
      work_when_asked = std::clock();
      cancel = true;
    });
    try {
      run_cleave(workload, {}, {.cancel = &cancel});
    } catch (const Error& error) {
      if (error.code() != ErrorCode::cancelled) state.SkipWithError(error.what());
    }
    const Clock::time_point returned = Clock::now();
    const std::clock_t work = std::clock();
    canceller.join();
    worst_work = std::max(worst_work, work - work_when_asked);
    const double wait = std::max(0.0, std::chrono::duration<double>(returned - asked).count());
    state.SetIterationTime(wait);
    worst = std::max(worst, wait);
  }
  state.counters["worst_ms"] = 1000 * worst;
  state.counters["worst_cpu_ms"] = 1000.0 * static_cast<double>(worst_work) / CLOCKS_PER_SEC;
}

void ten_moments(benchmark::internal::Benchmark* cases) {
  cases->Iterations(10)->UseManualTime()->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(cancellation, scans_1m, two_scans, 1'000'000)->Apply(ten_moments);
BENCHMARK_CAPTURE(cancellation, transformed_1m, transformed_scan, 1'000'000)->Apply(ten_moments);
BENCHMARK_CAPTURE(cancellation, flush_holes_3000, flush_holes, 3000)->Apply(ten_moments);

}  // namespace
}  // namespace cleave::bench
