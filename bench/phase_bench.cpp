// The three phases of a boolean on two scans, each by itself.
#include "timing.hpp"
#include "workloads.hpp"

namespace cleave::bench {
namespace {

using test::solid_of;

Workload scans_for(const benchmark::State& state) {
  return two_scans(static_cast<int>(state.range(0)));
}

void phase_import(benchmark::State& state, bool checked) {
  const Mesh mesh = scan(static_cast<int>(state.range(0)), 1);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(Solid::from_mesh(mesh, {.assume_valid = !checked}));
  }
}

// Operands that were used before have their upper levels cached.
void phase_merge(benchmark::State& state, bool fresh, bool full_tree) {
  const std::vector<Mesh> meshes = scans_for(state).operands;
  Solid a = solid_of(meshes[0]), b = solid_of(meshes[1]);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(subtract(a, b, {.full_tree = full_tree}));
    if (!fresh) continue;
    state.PauseTiming();
    a = solid_of(meshes[0]);
    b = solid_of(meshes[1]);
    state.ResumeTiming();
  }
}

void phase_export(benchmark::State& state, bool cut) {
  const std::vector<Mesh> meshes = scans_for(state).operands;
  const Solid solid = solid_of(meshes[0]) - (cut ? solid_of(meshes[1]) : Solid());
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(solid.to_mesh());
}

void scan_sizes(benchmark::internal::Benchmark* cases) {
  cases->RangeMultiplier(10)->Range(10'000, 1'000'000)->Apply(whole_process);
}

BENCHMARK_CAPTURE(phase_import, assumed_valid, false)->Apply(scan_sizes);
BENCHMARK_CAPTURE(phase_import, checked, true)->Apply(scan_sizes);
BENCHMARK_CAPTURE(phase_merge, fresh, true, false)->Apply(scan_sizes);
BENCHMARK_CAPTURE(phase_merge, reused, false, false)->Apply(scan_sizes);
BENCHMARK_CAPTURE(phase_merge, full_tree, true, true)->Apply(scan_sizes);
BENCHMARK_CAPTURE(phase_export, untouched, false)->Apply(scan_sizes);
BENCHMARK_CAPTURE(phase_export, cut, true)->Apply(scan_sizes);

}  // namespace
}  // namespace cleave::bench
