// Whole booleans beside the peers, named boolean/GROUP/WORKLOAD/ENGINE. Each reports its result's
// volume, so that a fast wrong answer shows.
#include <string>

#include "timing.hpp"
#include "workloads.hpp"

namespace cleave::bench {
namespace {

struct Row {
  const char* name;
  Workload (*make)(int);
  int size;
};

constexpr std::array rows = {
    Row{"large/scans_50k", two_scans, 50'000},
    Row{"large/scans_200k", two_scans, 200'000},
    Row{"large/scans_1m", two_scans, 1'000'000},
    Row{"parts/flush_boxes", two_boxes, 0},
    Row{"parts/tumbled_boxes", two_boxes, 1},
    Row{"parts/plate_and_pin_64", plate_and_pin, 64},
    Row{"parts/plate_and_pin_1024", plate_and_pin, 1024},
    Row{"parts/scans_2k", two_scans, 2000},
    Row{"batch/scattered_balls_1000", scattered_balls, 1000},
    Row{"batch/flush_holes_1000", flush_holes, 1000},
    Row{"batch/turned_cubes_200", turned_cubes, 200},
    Row{"steps/milling_300", milling, 300},
    Row{"steps/sculpting_50", sculpting, 50},
    Row{"hard/scan_and_itself_50k", scan_and_itself, 50'000},
    Row{"hard/slid_gear_250", slid_gear, 250},
    Row{"hard/nearly_parallel_cylinders_1000", nearly_parallel_cylinders, 1000},
    Row{"hard/nearly_parallel_cylinders_10000", nearly_parallel_cylinders, 10'000},
    Row{"hard/slanted_cylinders_1000", slanted_cylinders, 1000},
    Row{"hard/crossing_fans_1000", crossing_fans, 1000},
    Row{"hard/many_shells_2000", many_shells, 2000},
    Row{"hard/transformed_scan_200k", transformed_scan, 200'000},
};

struct Engine {
  const char* name;
  std::optional<Mesh> (*run)(const Workload&);
};

template <bool Checked, int Threads, bool FullTree>
std::optional<Mesh> cleave_with(const Workload& workload) {
  return run_cleave(workload, {.assume_valid = !Checked},
                    {.threads = Threads, .full_tree = FullTree});
}

// As the program runs it to write binary STL.
std::optional<Mesh> cleave_to_floats(const Workload& workload) {
  try {
    return run_cleave(workload, {}, {}, {.precision = Precision::float32});
  } catch (const Error& error) {
    if (error.code() != ErrorCode::beyond_precision) throw;
    return std::nullopt;
  }
}

constexpr std::array engines = {
    Engine{"cleave", cleave_with<false, 0, false>},
    Engine{"cleave_one_thread", cleave_with<false, 1, false>},
    Engine{"cleave_checked", cleave_with<true, 0, false>},
    Engine{"cleave_floats", cleave_to_floats},
    Engine{"cleave_full_tree", cleave_with<false, 0, true>},
#ifdef CLEAVE_BENCH_MANIFOLD
    Engine{"manifold", run_manifold},
#endif
    Engine{"cgal", run_cgal},
};

void time_boolean(benchmark::State& state, Row row, Engine engine) {
  const Workload workload = row.make(row.size);
  std::optional<Mesh> result;
  for ([[maybe_unused]] auto iteration : state) {
    result.reset();
    result = engine.run(workload);
  }
  if (!result) return state.SkipWithError("the engine refused");
  state.counters["triangles"] = static_cast<double>(result->triangles.size());
  state.counters["volume"] = test::volume_of(*result);
}

[[maybe_unused]] const bool registered = [] {
  for (const Row& row : rows) {
    for (const Engine& engine : engines) {
      const std::string name = std::string("boolean/") + row.name + "/" + engine.name;
      // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it.
      benchmark::RegisterBenchmark(name.c_str(), time_boolean, row, engine)->Apply(whole_process);
    }
  }
  return true;
}();

}  // namespace
}  // namespace cleave::bench
