// One public call in flight: its threads, memory budget, cancellation and progress.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <span>

#include "cleave/context.hpp"
#include "runtime/function_ref.hpp"
#include "runtime/memory.hpp"

namespace cleave {

class Job {
 public:
  // Runs `work` under `context`. Running out of memory becomes ErrorCode::limit_exceeded.
  static void run(const Context& context, FunctionRef<void(Job&)> work);

  // The same for work that returns a value.
  template <class Work>
  static auto result_of(const Context& context, const Work& work) {
    std::invoke_result_t<Work, Job&> result;
    run(context, [&](Job& job) { result = work(job); });
    return result;
  }

  [[nodiscard]] const Context& context() const { return context_; }

  // Throws ErrorCode::cancelled if the caller asked to stop. Call it every few milliseconds.
  void checkpoint() const {
    if (context_.cancel != nullptr && context_.cancel->load(std::memory_order_relaxed)) cancel();
  }

  // Reports that a further `part` of the whole call, which is 1, is done.
  void advance(double part) {
    if (context_.progress) report(part);
  }

  void count(const MergeStatistics& work);

  // Calls `body(begin, end)` on each run of `chunk` indices below `size`, perhaps in parallel. The
  // runs are the same for any number of threads, and each is preceded by a checkpoint.
  void for_chunks(std::size_t size, std::size_t chunk,
                  FunctionRef<void(std::size_t, std::size_t)> body);

  // Calls `body(task)` for each task, perhaps in parallel. The dearest start first, so that no
  // thread is left alone with one at the end.
  void for_tasks(std::span<const std::size_t> costs, FunctionRef<void(std::size_t)> body);

  // Calls both functions, in parallel if that is `worthwhile`.
  template <class First, class Second>
  void fork(bool worthwhile, const First& first, const Second& second) {
    if (worthwhile && parallel_) return fork_tasks(first, second);
    first();
    second();
  }

 private:
  explicit Job(const Context& context);

  [[noreturn]] static void cancel();
  void report(double part);
  void fork_tasks(FunctionRef<void()> first, FunctionRef<void()> second);
  Budget* budget() { return context_.memory_limit != 0 ? &budget_ : nullptr; }

  const Context& context_;
  bool parallel_;
  Budget budget_;
  std::mutex mutex_;  // Guards the progress and the statistics.
  double done_ = 0;
  double reported_ = 0;
};

}  // namespace cleave
