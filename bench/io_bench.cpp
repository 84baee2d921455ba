// Reading and writing each format, through real files. Reading STL includes welding it.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <numbers>

#include "cleave/io.hpp"

#include "memory_gauge.hpp"

namespace cleave {
namespace {

// A closed surface whose coordinates need all their digits.
Mesh torus(std::int64_t triangles) {
  const auto side = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(triangles) / 2));
  const auto at = [&](std::uint32_t i, std::uint32_t j) { return i % side * side + j % side; };
  const double step = 2 * std::numbers::pi / side;
  Mesh mesh;
  for (std::uint32_t i = 0; i < side; ++i) {
    for (std::uint32_t j = 0; j < side; ++j) {
      const double radius = 30 + 10 * std::cos(j * step);
      mesh.vertices.push_back(
          {radius * std::cos(i * step), radius * std::sin(i * step), 10 * std::sin(j * step)});
      mesh.triangles.push_back({at(i, j), at(i + 1, j), at(i + 1, j + 1)});
      mesh.triangles.push_back({at(i, j), at(i + 1, j + 1), at(i, j + 1)});
    }
  }
  return mesh;
}

enum class Direction { read, write };

void time_file(benchmark::State& state, Direction direction, Format format, bool ascii) {
  const Mesh mesh = torus(state.range(0));
  const auto path =
      std::filesystem::temp_directory_path() / ("cleave-bench-" + std::to_string(getpid()));
  const WriteOptions options{.format = format, .ascii = ascii};
  write_mesh(path, mesh, options);
  const bench::MemoryGauge gauge;
  for ([[maybe_unused]] auto iteration : state) {
    if (direction == Direction::read) {
      benchmark::DoNotOptimize(read_mesh(path, {.format = format}));
    } else {
      write_mesh(path, mesh, options);
    }
  }
  state.counters["peak_MB"] = gauge.peak_megabytes();
  const auto rate = [](std::uintmax_t count) {
    return benchmark::Counter(static_cast<double>(count),
                              benchmark::Counter::kIsIterationInvariantRate);
  };
  state.counters["bytes"] = rate(std::filesystem::file_size(path));
  state.counters["triangles"] = rate(mesh.triangles.size());
  std::filesystem::remove(path);
}

void read_file(benchmark::State& state, Format format, bool ascii) {
  time_file(state, Direction::read, format, ascii);
}

void write_file(benchmark::State& state, Format format, bool ascii) {
  time_file(state, Direction::write, format, ascii);
}

void one_size(benchmark::internal::Benchmark* cases) {
  cases->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();
}

void growing(benchmark::internal::Benchmark* cases) {
  cases->RangeMultiplier(10)->Range(10'000, 10'000'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(read_file, binary_stl, Format::stl, false)->Apply(growing);
BENCHMARK_CAPTURE(read_file, ascii_stl, Format::stl, true)->Apply(growing);
BENCHMARK_CAPTURE(read_file, off, Format::off, true)->Apply(growing);
BENCHMARK_CAPTURE(read_file, obj, Format::obj, true)->Apply(one_size);
BENCHMARK_CAPTURE(read_file, binary_ply, Format::ply, false)->Apply(one_size);
BENCHMARK_CAPTURE(read_file, ascii_ply, Format::ply, true)->Apply(one_size);

BENCHMARK_CAPTURE(write_file, binary_stl, Format::stl, false)->Apply(one_size);
BENCHMARK_CAPTURE(write_file, ascii_stl, Format::stl, true)->Apply(one_size);
BENCHMARK_CAPTURE(write_file, off, Format::off, true)->Apply(one_size);
BENCHMARK_CAPTURE(write_file, obj, Format::obj, true)->Apply(one_size);
BENCHMARK_CAPTURE(write_file, binary_ply, Format::ply, false)->Apply(one_size);
BENCHMARK_CAPTURE(write_file, ascii_ply, Format::ply, true)->Apply(one_size);

}  // namespace
}  // namespace cleave
