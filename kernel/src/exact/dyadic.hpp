// Exact arithmetic on doubles. Sums and products of doubles are dyadic numbers: an integer times a
// power of two. Two types hold them, with the same interface, and exactly() picks between them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>

namespace cleave {

__extension__ using Uint128 = unsigned __int128;

// The value mantissa * 2^exponent.
template <class Mantissa>
struct Scaled {
  Mantissa mantissa;
  int exponent;
};

// A finite double as an integer below 2^53 in magnitude, and its exponent.
inline Scaled<std::int64_t> decompose(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const int biased = static_cast<int>(bits >> 52 & 0x7FF);
  const auto fraction = static_cast<std::int64_t>(bits & ((std::uint64_t{1} << 52) - 1));
  const std::int64_t magnitude = biased == 0 ? fraction : fraction | std::int64_t{1} << 52;
  return {value < 0 ? -magnitude : magnitude, std::max(biased, 1) - 1075};
}

// A dyadic number of bounded width that never allocates. An operation whose result might not fit
// throws Overflow.
class FixedDyadic {
 public:
  struct Overflow {};
  static constexpr int capacity = 48;

  FixedDyadic() {}  // NOLINT(modernize-use-equals-default): value-initialising would clear limbs_.
  explicit FixedDyadic(double value);
  FixedDyadic(const FixedDyadic& other) { *this = other; }
  FixedDyadic& operator=(const FixedDyadic& other) {  // NOLINT(*-self-assignment): it is harmless.
    size_ = other.size_;
    exponent_ = other.exponent_;
    negative_ = other.negative_;
    for (int i = 0; i < size_; ++i) limbs_[i] = other.limbs_[i];
    return *this;
  }

  [[nodiscard]] int sign() const { return size_ == 0 ? 0 : negative_ ? -1 : 1; }

  // The value, to a relative error of 2^-51, with a mantissa of at most 2^128.
  [[nodiscard]] Scaled<double> estimate() const;

  friend FixedDyadic operator+(const FixedDyadic& a, const FixedDyadic& b) {
    return sum(a, b, b.negative_);
  }
  friend FixedDyadic operator-(const FixedDyadic& a, const FixedDyadic& b) {
    return sum(a, b, !b.negative_);
  }
  friend FixedDyadic operator*(const FixedDyadic& a, const FixedDyadic& b);

 private:
  friend class BigDyadic;

  static FixedDyadic sum(const FixedDyadic& a, const FixedDyadic& b, bool b_negative);
  [[nodiscard]] std::uint64_t limb_at(int position) const {
    const auto index = static_cast<unsigned>(position - exponent_);
    return index < static_cast<unsigned>(size_) ? limbs_[index] : 0;
  }
  [[nodiscard]] bool smaller_than(const FixedDyadic& other) const;
  void trim();

  int size_ = 0;      // The top limb is not zero.
  int exponent_ = 0;  // Of the lowest limb, counted in limbs.
  bool negative_ = false;
  std::array<std::uint64_t, capacity> limbs_;
};

// A dyadic number of any width, on Boost.Multiprecision.
class BigDyadic {
 public:
  BigDyadic() : BigDyadic(0.0) {}
  explicit BigDyadic(double value);
  explicit BigDyadic(const FixedDyadic& value);

  [[nodiscard]] int sign() const;
  [[nodiscard]] Scaled<double> estimate() const;

  friend BigDyadic operator+(const BigDyadic& a, const BigDyadic& b);
  friend BigDyadic operator-(const BigDyadic& a, const BigDyadic& b);
  friend BigDyadic operator*(const BigDyadic& a, const BigDyadic& b);

 private:
  struct Value;  // Hidden, to keep Boost's headers out of every file with a predicate.
  explicit BigDyadic(Value value);

  std::shared_ptr<const Value> value_;
};

// Returns formula.operator()<Number>() for the cheapest Number that is wide enough.
template <class Formula>
auto exactly(const Formula& formula) {
  try {
    return formula.template operator()<FixedDyadic>();
  } catch (const FixedDyadic::Overflow&) {
    return formula.template operator()<BigDyadic>();
  }
}

}  // namespace cleave
