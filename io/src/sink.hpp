#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

#include "block.hpp"
#include "cleave/context.hpp"

namespace cleave::io {

// Gathers a file's records into blocks, and hands those on in order, on the calling thread.
class Sink {
 public:
  using Consumer = std::function<void(std::string_view)>;

  Sink(Consumer consumer, std::string name, const Context& context);

  [[nodiscard]] const std::string& name() const { return name_; }

  // How many items the lists will have in all, for the progress.
  void expect_items(std::uint64_t count) { expected_items_ = count; }

  // The place for the next record that is in no list.
  Block& next() {
    if (block_.bytes().size() >= block_size) flush();
    return block_;
  }

  // Calls `put(block, i)` for each i below `count`, perhaps on several threads at once.
  template <class Put>
  void list(std::size_t count, const Put& put) {
    list_runs(count, [&](Block& block, std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) put(block, i);
    });
  }

  void flush() { hand_on(block_); }

 private:
  using PutRun = std::function<void(Block&, std::size_t, std::size_t)>;

  static constexpr std::size_t block_size = 1 << 16;

  void list_runs(std::size_t count, const PutRun& put);
  void list_in_parallel(std::size_t count, const PutRun& put);
  void hand_on(Block& block);

  Consumer consumer_;
  std::string name_;
  const Context& context_;
  Block block_;
  std::uint64_t items_ = 0;
  std::uint64_t expected_items_ = 0;
};

// Writes to `stream`, which errors call `name`.
Sink::Consumer stream_consumer(std::ostream& stream, std::string name);

}  // namespace cleave::io
