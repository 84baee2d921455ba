#include "runtime/memory.hpp"

#include <string>

#include "cleave/error.hpp"

namespace cleave {
namespace {

thread_local Budget* current_budget = nullptr;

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
  static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ >= 16);
  if (current_budget != nullptr) current_budget->charge(bytes);
  return ::operator new(bytes);
}

void deallocate(void* block, std::size_t bytes) noexcept {
  if (current_budget != nullptr) current_budget->refund(bytes);
  ::operator delete(block);
}

}  // namespace cleave
