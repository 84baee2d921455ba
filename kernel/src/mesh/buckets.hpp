#pragma once

#include <cstdint>
#include <numeric>
#include <span>

#include "runtime/memory.hpp"

namespace cleave {

// The indices below `size`, grouped by a key below `keys` with a stable counting sort.
class Buckets {
 public:
  template <class KeyOf>
  Buckets(std::size_t size, std::size_t keys, const KeyOf& key_of)
      : starts_(keys + 2, 0), members_(size) {
    for (std::uint32_t i = 0; i < size; ++i) ++starts_[key_of(i) + std::size_t{2}];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t i = 0; i < size; ++i) members_[starts_[key_of(i) + std::size_t{1}]++] = i;
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 2; }

  std::span<const std::uint32_t> operator[](std::size_t key) const {
    return {members_.data() + starts_[key], members_.data() + starts_[key + 1]};
  }

 private:
  Vector<std::uint32_t> starts_;
  Vector<std::uint32_t> members_;
};

}  // namespace cleave
