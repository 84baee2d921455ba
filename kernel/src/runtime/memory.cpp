#include "runtime/memory.hpp"

#include <tbb/scalable_allocator.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "cleave/error.hpp"

namespace cleave {
namespace {

thread_local Budget* current_budget = nullptr;

// TBB's allocator is faster than the system's on the kernel's small blocks, but the sanitizers
// cannot see into it. A pool of it takes its regions from malloc, which can put those that one step
// frees to the next step's use. New pages would each cost a fault.
#ifdef CLEAVE_SYSTEM_ALLOCATOR
constexpr auto take_block = std::malloc;
constexpr auto free_block = std::free;
#else
rml::MemoryPool* make_pool() {
  const auto take_region = [](std::intptr_t /*pool*/, std::size_t& bytes) {
    return std::malloc(bytes);
  };
  const auto free_region = [](std::intptr_t /*pool*/, void* region, std::size_t /*bytes*/) {
    std::free(region);
    return 0;
  };
  const rml::MemPoolPolicy policy(take_region, free_region);
  rml::MemoryPool* pool = nullptr;
  if (rml::pool_create_v1(0, &policy, &pool) != rml::POOL_OK) throw std::bad_alloc();
  return pool;
}

// It is never destroyed: a solid may outlive any other static object.
rml::MemoryPool* pool() {
  static rml::MemoryPool* const only = make_pool();
  return only;
}

void* take_block(std::size_t bytes) { return rml::pool_malloc(pool(), bytes); }
void free_block(void* block) { rml::pool_free(pool(), block); }
#endif

// A block that another core used last has to be taken from its cache line by line. Asking for all
// lines at once is much faster than waiting for each at its first write.
#ifdef __x86_64__
[[gnu::target("prfchw")]]
#endif
void claim(const char* block, std::size_t bytes) {
  constexpr std::size_t line = 64, most = 8192;
  for (std::size_t at = 0; at < std::min(bytes, most); at += line)
    __builtin_prefetch(block + at, 1);
  asm volatile("");  // GCC drops a call that does nothing but prefetch.
}

}  // namespace

void Budget::charge(std::size_t bytes) {
  const auto more = static_cast<std::int64_t>(bytes);
  const std::int64_t held = held_.fetch_add(more, std::memory_order_relaxed) + more;
  if (std::cmp_less_equal(held, limit_)) return;
  refund(bytes);
  throw Error(ErrorCode::limit_exceeded, "the operation needs more than its memory limit of " +
                                             std::to_string(limit_) + " bytes");
}

Budget::Scope::Scope(Budget* budget) : outer_(std::exchange(current_budget, budget)) {}

Budget::Scope::~Scope() { current_budget = outer_; }

void* allocate(std::size_t bytes) {
  if (current_budget != nullptr) current_budget->charge(bytes);
  void* const block = take_block(std::max<std::size_t>(bytes, 16));
  if (block == nullptr) throw std::bad_alloc();
  if (bytes > 128) claim(static_cast<const char*>(block), bytes);
  return block;
}

void deallocate(void* block, std::size_t bytes) noexcept {
  if (current_budget != nullptr) current_budget->refund(bytes);
  free_block(block);
}

}  // namespace cleave
