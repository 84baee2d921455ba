// Runs each step as soon as its operands are done, and lets a shape go after its last use.

#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <mutex>

#include "csg/plan.hpp"
#include "threads.hpp"

namespace cleave::io::csg {
namespace {

class Schedule {
 public:
  Schedule(Plan& plan, const Document& document, const Context& context)
      : plan_(plan), document_(document), context_(context), slots_(plan.steps.size()) {
    std::vector<StepId> waiting = {plan.root};
    for (; !waiting.empty(); ++needed_) {
      const StepId id = waiting.back();
      waiting.pop_back();
      const std::vector<StepId>& operands = plan.steps[id].operands;
      slots_[id].awaited = operands.size();
      if (operands.empty()) ready_.push_back(id);
      for (const StepId operand : operands) {
        if (slots_[operand].uses_left++ == 0) waiting.push_back(operand);
        slots_[operand].users.push_back(id);
      }
    }
  }

  Shape run() {
    if (context_.threads == 1 || needed_ == 1) {
      run_in_turn();
    } else {
      with_threads(context_.threads, [&] { run_in_parallel(); });
    }
    if (failure_) std::rethrow_exception(failure_);
    return std::move(slots_[plan_.root].shape);
  }

 private:
  struct Slot {
    Shape shape;
    std::vector<StepId> users;
    std::atomic<std::size_t> awaited = 0, uses_left = 0;
  };

  void run_in_turn() {
    while (!ready_.empty()) {
      const StepId id = ready_.back();
      ready_.pop_back();
      if (attempt(id)) release_users(id, [&](StepId user) { ready_.push_back(user); });
    }
  }

  // Steps are isolated, so that a thread that waits within one never starts another on top of it.
  void run_in_parallel() {
    tbb::parallel_for_each(ready_, [&](StepId id, tbb::feeder<StepId>& feeder) {
      if (!tbb::this_task_arena::isolate([&] { return attempt(id); })) return;
      release_users(id, [&](StepId user) { feeder.add(user); });
    });
  }

  template <class Start>
  void release_users(StepId id, const Start& start) {
    for (const StepId user : slots_[id].users) {
      if (--slots_[user].awaited == 0) start(user);
    }
  }

  // After a failure, earlier statements still run, so that the error is the same on every run.
  bool attempt(StepId id) {
    const std::uint32_t statement = plan_.steps[id].statement;
    if (statement > failed_statement_) return false;
    try {
      run_step(id);
      return true;
    } catch (const Error& error) {
      const Statement& source = document_.statements[statement];
      const Error placed(error.code(), describe(document_, source, error.what()),
                         {document_.name, source.line, error.place().point});
      const std::lock_guard lock(mutex_);
      if (statement < failed_statement_) {
        failed_statement_ = statement;
        failure_ = std::make_exception_ptr(placed);
      }
      return false;
    }
  }

  void run_step(StepId id) {
    if (context_.cancel != nullptr && *context_.cancel) {
      throw Error(ErrorCode::cancelled, "the operation was cancelled");
    }
    Step& step = plan_.steps[id];
    MergeStatistics work;
    // With no limit of its own, a call keeps to the threads of the arena that it is made in.
    const Context context = {.threads = context_.threads == 1 ? 1 : 0,
                             .full_tree = context_.full_tree,
                             .cancel = context_.cancel,
                             .memory_limit = context_.memory_limit,
                             .statistics = context_.statistics != nullptr ? &work : nullptr};
    Inputs inputs = {step.operand_dimension, {}, {}, context, step.notes};
    for (const StepId operand : step.operands) {
      Slot& slot = slots_[operand];
      if (inputs.dimension == 2) {
        inputs.regions.push_back(slot.shape.region);
      } else {
        inputs.solids.push_back(slot.shape.solid);
      }
      if (--slot.uses_left == 0) slot.shape = {};
    }
    slots_[id].shape = step.run(inputs);
    report(work);
  }

  void report(const MergeStatistics& work) {
    const std::lock_guard lock(mutex_);
    if (MergeStatistics* const total = context_.statistics) {
      total->face_plane_nodes += work.face_plane_nodes;
      total->oblique_partitions += work.oblique_partitions;
      total->pending_merges += work.pending_merges;
    }
    if (context_.progress) {
      context_.progress(static_cast<double>(++done_) / static_cast<double>(needed_));
    }
  }

  Plan& plan_;
  const Document& document_;
  const Context& context_;
  std::vector<Slot> slots_;
  std::vector<StepId> ready_;
  std::size_t needed_ = 0, done_ = 0;
  std::mutex mutex_;
  std::atomic<std::uint32_t> failed_statement_ = UINT32_MAX;
  std::exception_ptr failure_;
};

}  // namespace

Shape run_plan(Plan& plan, const Document& document, const Context& context) {
  return Schedule(plan, document, context).run();
}

}  // namespace cleave::io::csg
