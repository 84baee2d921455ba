#pragma once

#include <benchmark/benchmark.h>

namespace cleave::bench {

// For calls that use several threads: the time that passed, and the processor time of them all.
inline void whole_process(benchmark::internal::Benchmark* cases) {
  cases->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime()->UseRealTime();
}

}  // namespace cleave::bench
