#pragma once

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace cleave::io {

// Calls `work`, whose tasks run on at most `threads` threads, or on every core if that is 0.
template <class Work>
void with_threads(int threads, const Work& work) {
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena(threads <= 0 ? cores : std::min(cores, threads)).execute(work);
}

}  // namespace cleave::io
