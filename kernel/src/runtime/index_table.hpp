#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/memory.hpp"

namespace cleave {

constexpr std::uint64_t mix_hash(std::uint64_t seed, std::uint64_t value) {
  return (std::rotl(seed, 29) ^ value ^ (value >> 32)) * 0x9E3779B97F4A7C15;
}

inline std::uint64_t hash_of_address(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) * 0x9E3779B97F4A7C15;
}

// Finds equal items in an array that the caller owns. It stores four bytes a slot and never grows,
// which is why it stands in for a general hash map in the kernel's inner loops.
class IndexTable {
 public:
  static constexpr std::uint32_t absent = UINT32_MAX;

  explicit IndexTable(std::size_t capacity = 0) { reset(capacity); }

  // Empties the table and makes room for `capacity` items.
  void reset(std::size_t capacity) {
    const int bits = static_cast<int>(std::bit_width(capacity + capacity / 2 + 1));
    shift_ = 64 - bits;
    slots_.assign(std::size_t{1} << bits, absent);
  }

  // Returns the stored index for which `matches` holds, or stores and returns `index`. The hash's
  // top bits choose the slot, as suits mix_hash.
  template <class Matches>
  std::uint32_t intern(std::uint64_t hash, std::uint32_t index, const Matches& matches) {
    std::uint32_t& slot = slots_[position(hash, matches)];
    if (slot == absent) slot = index;
    return slot;
  }

  // Stores `index` without a search for its item.
  void add(std::uint64_t hash, std::uint32_t index) {
    intern(hash, index, [](std::uint32_t /*other*/) { return false; });
  }

  // Stores `index` in place of the one for which `matches` holds, and returns that one or `absent`.
  template <class Matches>
  std::uint32_t replace(std::uint64_t hash, std::uint32_t index, const Matches& matches) {
    return std::exchange(slots_[position(hash, matches)], index);
  }

  // Asks the processor for the slot of a later call.
  [[gnu::always_inline]] void fetch(std::uint64_t hash) const {
    __builtin_prefetch(&slots_[hash >> shift_]);
  }

  template <class Matches>
  [[nodiscard]] std::uint32_t find(std::uint64_t hash, const Matches& matches) const {
    return slots_[position(hash, matches)];
  }

 private:
  template <class Matches>
  [[nodiscard]] std::size_t position(std::uint64_t hash, const Matches& matches) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash >> shift_;
    while (slots_[at] != absent && !matches(slots_[at])) at = (at + 1) & mask;
    return at;
  }

  Vector<std::uint32_t> slots_;
  int shift_ = 0;
};

}  // namespace cleave
