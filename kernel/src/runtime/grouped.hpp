#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/memory.hpp"

namespace cleave {

// Values grouped by a small integer key, in their original order within each group.
template <class T>
class Grouped {
 public:
  Grouped() = default;

  // `list(add)` must call add(key, value) for each value, alike on each of its two runs.
  template <class List>
  Grouped(std::size_t keys, const List& list) : starts_(keys + 2, 0) {
    list([&](std::size_t key, const T& /*value*/) { ++starts_[key + 2]; });
    for (std::size_t key = 2; key < keys + 2; ++key) starts_[key] += starts_[key - 1];
    values_.resize(starts_.back());
    list([&](std::size_t key, const T& value) { values_[starts_[key + 1]++] = value; });
    starts_.pop_back();
  }

  [[nodiscard]] std::size_t size() const { return starts_.empty() ? 0 : starts_.size() - 1; }
  std::span<const T> operator[](std::size_t key) const {
    return {values_.data() + starts_[key], values_.data() + starts_[key + 1]};
  }

  std::span<T> writable(std::size_t key) {
    return {values_.data() + starts_[key], values_.data() + starts_[key + 1]};
  }

 private:
  Vector<std::uint32_t> starts_;
  Vector<T> values_;
};

}  // namespace cleave
