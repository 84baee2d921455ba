#include "runtime/job.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include <future>
#include <map>
#include <new>
#include <numeric>

#include "cleave/error.hpp"

namespace cleave {
namespace {

// ThreadSanitizer cannot see the synchronisation inside a TBB that was built without it, and would
// report every task. So under it, the same tasks run on plain threads.
#if defined(__SANITIZE_THREAD__)
constexpr bool plain_threads = true;
#elif defined(__has_feature)
constexpr bool plain_threads = __has_feature(thread_sanitizer);
#else
constexpr bool plain_threads = false;
#endif

// Making an arena costs more than a small boolean, so each size is made once.
tbb::task_arena& arena_of(int threads) {
  static std::mutex mutex;
  static std::map<int, tbb::task_arena> arenas;
  const std::lock_guard lock(mutex);
  return arenas.try_emplace(threads, threads).first->second;
}

}  // namespace

Job::Job(const Context& context)
    : context_(context), parallel_(context.threads != 1), budget_(context.memory_limit) {}

void Job::run(const Context& context, FunctionRef<void(Job&)> work) {
  if (context.threads < 0) {
    throw Error(ErrorCode::invalid_argument, "the number of threads cannot be negative");
  }
  Job job(context);
  const auto task = [&] {
    const Budget::Scope scope(job.budget());
    job.checkpoint();
    work(job);
  };
  try {
    if (!plain_threads && context.threads > 1 &&
        context.threads < tbb::info::default_concurrency()) {
      arena_of(context.threads).execute(task);
    } else {
      task();
    }
  } catch (const std::bad_alloc&) {
    throw Error(ErrorCode::limit_exceeded, "the operation ran out of memory");
  }
  if (context.progress && job.reported_ < 1) context.progress(1);
}

void Job::cancel() { throw Error(ErrorCode::cancelled, "the operation was cancelled"); }

void Job::report(double part) {
  constexpr double least_step = 0.005;
  const std::lock_guard lock(mutex_);
  done_ += part;
  if (done_ < reported_ + least_step || done_ >= 1) return;
  reported_ = done_;
  context_.progress(done_);
}

void Job::count(const MergeStatistics& work) {
  if (context_.statistics == nullptr) return;
  const std::lock_guard lock(mutex_);
  context_.statistics->face_plane_nodes += work.face_plane_nodes;
  context_.statistics->oblique_partitions += work.oblique_partitions;
  context_.statistics->pending_merges += work.pending_merges;
}

// Each parallel step below has an isolated group. In a shared one, a failure elsewhere would make
// TBB skip tasks silently, and the code after the step would go on with half its input.

void Job::for_chunks(std::size_t size, std::size_t chunk,
                     FunctionRef<void(std::size_t, std::size_t)> body) {
  const std::size_t chunks = (size + chunk - 1) / chunk;
  const auto run_chunk = [&](std::size_t index) {
    checkpoint();
    body(index * chunk, std::min(size, (index + 1) * chunk));
  };
  if (!parallel_ || chunks < 2) {
    for (std::size_t index = 0; index < chunks; ++index) run_chunk(index);
    return;
  }
  if constexpr (plain_threads) {
    const auto run_alternate = [&](std::size_t first) {
      for (std::size_t index = first; index < chunks; index += 2) run_chunk(index);
    };
    fork_tasks([&] { run_alternate(0); }, [&] { run_alternate(1); });
    return;
  }
  tbb::task_group_context group(tbb::task_group_context::isolated);
  const auto task = [&](std::size_t index) {
    const Budget::Scope scope(budget());
    run_chunk(index);
  };
  tbb::parallel_for(std::size_t{0}, chunks, task, tbb::simple_partitioner(), group);
}

void Job::for_tasks(std::span<const std::size_t> costs, FunctionRef<void(std::size_t)> body) {
  // Tasks of a usual cost keep their order, which gives each thread a stretch of its own.
  const std::size_t usual =
      costs.empty() ? 0 : std::reduce(costs.begin(), costs.end()) / costs.size();
  Vector<std::size_t> dear;
  for (std::size_t task = 0; task < costs.size(); ++task) {
    if (costs[task] > 2 * usual) dear.push_back(task);
  }
  std::ranges::sort(dear, std::greater(), [&](std::size_t task) { return costs[task]; });
  std::atomic<std::size_t> next = 0;
  for_chunks(costs.size(), 1, [&](std::size_t task, std::size_t /*end*/) {
    while (next.load(std::memory_order_relaxed) < dear.size()) {
      if (const std::size_t mine = next++; mine < dear.size()) body(dear[mine]);
    }
    if (costs[task] <= 2 * usual) body(task);
  });
}

void Job::fork_tasks(FunctionRef<void()> first, FunctionRef<void()> second) {
  const auto task = [this](FunctionRef<void()> work) {
    return [this, work] {
      const Budget::Scope scope(budget());
      work();
    };
  };
  if constexpr (plain_threads) {
    std::future<void> other = std::async(std::launch::async, task(second));
    first();
    other.get();
  } else {
    tbb::task_group_context group(tbb::task_group_context::isolated);
    tbb::parallel_invoke(task(second), task(first), group);
  }
}

}  // namespace cleave
