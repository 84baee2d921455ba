#include "sink.hpp"

#include <tbb/task_group.h>

#include <algorithm>
#include <array>
#include <ostream>
#include <utility>

#include "failure.hpp"
#include "threads.hpp"

namespace cleave::io {
namespace {

constexpr std::size_t items_per_run = 1 << 10;
constexpr std::size_t runs_per_round = 16;
constexpr std::size_t items_per_round = items_per_run * runs_per_round;

}  // namespace

Sink::Sink(Consumer consumer, std::string name, const Context& context)
    : consumer_(std::move(consumer)), name_(std::move(name)), context_(context) {}

void Sink::list_runs(std::size_t count, const PutRun& put) {
  if (count > items_per_round && context_.threads != 1) {
    constexpr int most_threads = 4;  // More would only wait for the one that writes.
    const int threads =
        context_.threads == 0 ? most_threads : std::min(context_.threads, most_threads);
    return with_threads(threads, [&] { list_in_parallel(count, put); });
  }
  for (std::size_t begin = 0; begin < count; begin += items_per_run) {
    const std::size_t end = std::min(count, begin + items_per_run);
    put(next(), begin, end);
    items_ += end - begin;
  }
}

// While this thread hands on one round of blocks, the others start to fill the next.
void Sink::list_in_parallel(std::size_t count, const PutRun& put) {
  std::array<Block, runs_per_round> filling, filled;
  tbb::task_group_context alone(tbb::task_group_context::isolated);
  tbb::task_group group(alone);
  flush();
  for (std::size_t first = 0; first < count + items_per_round; first += items_per_round) {
    const std::size_t last = std::min(count, first + items_per_round);
    for (std::size_t begin = first; begin < last; begin += items_per_run) {
      group.run([&, begin, last, block = &filling[(begin - first) / items_per_run]] {
        put(*block, begin, std::min(last, begin + items_per_run));
      });
    }
    for (Block& block : filled) hand_on(block);
    group.wait();
    std::swap(filling, filled);
    items_ += last - std::min(first, last);
  }
}

void Sink::hand_on(Block& block) {
  checkpoint(context_, name_, items_, expected_items_);
  consumer_(block.bytes());
  block.clear();
}

Sink::Consumer stream_consumer(std::ostream& stream, std::string name) {
  return [&stream, name = std::move(name)](std::string_view bytes) {
    const auto size = static_cast<std::streamsize>(bytes.size());
    if (!stream || stream.rdbuf()->sputn(bytes.data(), size) != size ||
        stream.rdbuf()->pubsync() != 0) {
      fail(ErrorCode::io_failure, name, "cannot write: the stream has failed");
    }
  };
}

}  // namespace cleave::io
