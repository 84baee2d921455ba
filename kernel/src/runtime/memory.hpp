// All of the kernel's memory comes through here, so that a call can be held to a limit.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

namespace cleave {

// The bytes that one call may hold.
class Budget {
 public:
  explicit Budget(std::size_t limit) : limit_(limit) {}

  // Throws ErrorCode::limit_exceeded, and charges nothing, if the limit would be passed.
  void charge(std::size_t bytes);
  void refund(std::size_t bytes) {
    held_.fetch_sub(static_cast<std::int64_t>(bytes), std::memory_order_relaxed);
  }

  // While one of these lives, this thread's allocations are charged to `budget`, or to none if it
  // is null. An allocator cannot be handed the budget, because blocks outlive the call.
  class Scope {
   public:
    explicit Scope(Budget* budget);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Budget* outer_;
  };

 private:
  std::size_t limit_;
  std::atomic<std::int64_t> held_ = 0;
};

// Blocks are aligned to 16 bytes.
[[nodiscard]] void* allocate(std::size_t bytes);
void deallocate(void* block, std::size_t bytes) noexcept;

template <class T>
struct Allocator {
  using value_type = T;

  Allocator() = default;
  template <class U>
  explicit Allocator(const Allocator<U>& /*other*/) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T may well be a pointer.
  T* allocate(std::size_t count) { return static_cast<T*>(cleave::allocate(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) { cleave::deallocate(block, count * sizeof(T)); }
  // NOLINTEND(bugprone-sizeof-expression)

  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }

  friend bool operator==(const Allocator&, const Allocator&) = default;
};

// A std::vector that is charged to the budget. Vector<int>(n) and resize(n) leave plain data
// uninitialised: give a value to have it filled.
template <class T>
using Vector = std::vector<T, Allocator<T>>;

}  // namespace cleave
