#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "runtime/memory.hpp"

namespace cleave {

// Union-find. Each set is named by its lowest member, whatever the order of joining.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) { std::ranges::iota(parents_, 0U); }

  // `lowest` has the lowest member of the set of each.
  explicit DisjointSets(Vector<std::uint32_t> lowest) : parents_(std::move(lowest)) {}

  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  struct Numbering {
    Vector<std::uint32_t> set_of;
    std::uint32_t count = 0;
  };

  // Numbers the sets from 0, in the order of their lowest members.
  Numbering numbered() && {
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < parents_.size(); ++i) {
      parents_[i] = parents_[i] == i ? count++ : parents_[parents_[i]];
    }
    return {std::move(parents_), count};
  }

 private:
  Vector<std::uint32_t> parents_;
};

}  // namespace cleave
