#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <new>
#include <type_traits>

#include "runtime/memory.hpp"

namespace cleave {

// Scratch memory for plain data, handed out in order and freed all at once. Addresses are stable.
class Arena {
 public:
  Arena() {}  // NOLINT(modernize-use-equals-default): value-initialising would clear first_.
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // Uninitialised room for `count` values.
  template <class T>
  T* array(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 16);
    const std::size_t bytes = (count * sizeof(T) + 15) / 16 * 16;  // NOLINT(bugprone-sizeof-*)
    if (bytes > static_cast<std::size_t>(end_ - next_)) grow(bytes);
    return reinterpret_cast<T*>(std::exchange(next_, next_ + bytes));
  }

  template <class T>
  T* copy(const T& value) {
    return ::new (array<T>(1)) T(value);
  }

  // Frees everything, but keeps the newest block for reuse.
  void reset() {
    if (blocks_.size() > 1) blocks_.erase(blocks_.begin(), blocks_.end() - 1);
    next_ = blocks_.empty() ? first_.data() : blocks_.back().data();
  }

 private:
  void grow(std::size_t bytes) {
    constexpr std::size_t largest_step = 1 << 20;
    const std::size_t last = blocks_.empty() ? first_.size() : blocks_.back().size();
    auto& block = blocks_.emplace_back(std::max(bytes, std::min(4 * last, largest_step)));
    next_ = block.data();
    end_ = next_ + block.size();
  }

  alignas(16) std::array<std::byte, 4096> first_;
  std::byte* next_ = first_.data();
  std::byte* end_ = first_.data() + first_.size();
  Vector<Vector<std::byte>> blocks_;
};

}  // namespace cleave
