#pragma once

#include "mesh/buckets.hpp"
#include "mesh/disjoint_sets.hpp"

namespace cleave {

// Finished disjoint sets, numbered by their lowest members: each member's set, and each set's
// members in rising order.
class Partition {
 public:
  explicit Partition(DisjointSets sets)
      : numbering_(std::move(sets).numbered()),
        members_(numbering_.set_of.size(), numbering_.count,
                 [&](std::uint32_t member) { return set_of(member); }) {}

  [[nodiscard]] std::uint32_t size() const { return numbering_.count; }
  [[nodiscard]] std::uint32_t set_of(std::uint32_t member) const {
    return numbering_.set_of[member];
  }
  std::span<const std::uint32_t> operator[](std::uint32_t set) const { return members_[set]; }

 private:
  DisjointSets::Numbering numbering_;
  Buckets members_;
};

}  // namespace cleave
