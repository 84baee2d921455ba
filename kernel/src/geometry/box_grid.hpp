#pragma once

#include "geometry/point.hpp"

namespace cleave {

// Packs a box into one word of six ten-bit fields, so that one subtraction compares two boxes. The
// map to the grid is monotone, so boxes that overlap still do, also outside the grid's region.
class BoxGrid {
 public:
  // The fields are each axis's low step, and its high step counted down from the top.
  enum class Word : std::uint64_t {};

  // It leaves any other word as it is in around().
  static constexpr Word nothing = Word{0x07FDFF7FDFF7FDFF};

  BoxGrid() = default;
  explicit BoxGrid(const Box& region) : origin_(region.low) {
    for (int k = 0; k < 3; ++k) {
      // A flat region may reach from 0 to -0.
      scale_[k] = std::min(top / std::abs(region.high[k] - region.low[k]), coordinate_limit);
    }
  }

  [[nodiscard]] Word pack(const Box& box) const {
    std::uint64_t word = 0;
    for (int k = 0; k < 3; ++k)
      word = word << 20 | step(box.low, k) << 10 | (top - step(box.high, k));
    return Word{word};
  }

  // The lesser of each field.
  static Word around(Word first, Word second) {
    const auto a = static_cast<std::uint64_t>(first), b = static_cast<std::uint64_t>(second);
    const std::uint64_t not_less = ((a | guards) - b) & guards,
                        take_second = not_less - (not_less >> 9);
    return Word{a ^ ((a ^ b) & take_second)};
  }

  // A box to be tested against many. Its fields are the other way round, each under a guard bit
  // that survives the subtraction only if the field is at least the other box's.
  class Probe {
   public:
    explicit Probe(Word word) {
      const auto bits = static_cast<std::uint64_t>(word);
      bits_ = ~((bits & low_fields) << 10 | (bits >> 10 & low_fields));
    }
    [[nodiscard]] bool may_overlap(Word other) const {
      return ((bits_ - static_cast<std::uint64_t>(other)) & guards) == guards;
    }

   private:
    static constexpr std::uint64_t low_fields = 0x0001FF001FF001FF;
    std::uint64_t bits_;
  };

 private:
  static constexpr int top = 511;
  static constexpr std::uint64_t guards = 0x0802008020080200;

  [[nodiscard]] std::uint64_t step(const Point& p, int k) const {
    const double position = std::min(std::max((p[k] - origin_[k]) * scale_[k], 0.0), 1.0 * top);
    return static_cast<std::uint32_t>(static_cast<int>(position));
  }

  Point origin_ = {}, scale_ = {};
};

// The boxes of a list of faces, packed or in full, as far as they are at hand.
struct KnownBoxes {
  const BoxGrid* grid = nullptr;
  const BoxGrid::Word* words = nullptr;
  const Box* full = nullptr;
};

}  // namespace cleave
