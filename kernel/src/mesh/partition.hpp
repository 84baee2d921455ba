#pragma once

#include "mesh/disjoint_sets.hpp"
#include "runtime/grouped.hpp"

namespace cleave {

// Finished disjoint sets, numbered by their lowest members: each member's set, and each set's
// members in rising order.
class Partition {
 public:
  explicit Partition(DisjointSets sets)
      : numbering_(std::move(sets).numbered()), members_(numbering_.count, [&](const auto& add) {
          for (std::uint32_t i = 0; i < numbering_.set_of.size(); ++i) add(set_of(i), i);
        }) {}

  [[nodiscard]] std::uint32_t size() const { return numbering_.count; }
  [[nodiscard]] std::uint32_t set_of(std::uint32_t member) const {
    return numbering_.set_of[member];
  }
  std::span<const std::uint32_t> operator[](std::uint32_t set) const { return members_[set]; }

 private:
  DisjointSets::Numbering numbering_;
  Grouped<std::uint32_t> members_;
};

}  // namespace cleave
