#include <cstdlib>

#include "exact/dyadic.hpp"

namespace cleave {

FixedDyadic::FixedDyadic(double value) : negative_(value < 0) {
  if (value == 0) return;
  const auto [mantissa, exponent] = decompose(value);
  const Uint128 shifted = static_cast<Uint128>(std::abs(mantissa)) << (exponent & 63);
  const auto low = static_cast<std::uint64_t>(shifted);
  const auto high = static_cast<std::uint64_t>(shifted >> 64);
  exponent_ = (exponent >> 6) + (low == 0 ? 1 : 0);
  limbs_[0] = low == 0 ? high : low;
  limbs_[1] = high;
  size_ = low != 0 && high != 0 ? 2 : 1;
}

Scaled<double> FixedDyadic::estimate() const {
  const int top = exponent_ + size_ - 1;
  const double magnitude =
      static_cast<double>(limb_at(top)) * 0x1p64 + static_cast<double>(limb_at(top - 1));
  return {negative_ ? -magnitude : magnitude, 64 * (top - 1)};
}

inline void FixedDyadic::trim() {
  while (size_ > 0 && limbs_[size_ - 1] == 0) --size_;
}

inline bool FixedDyadic::smaller_than(const FixedDyadic& other) const {
  const int top = exponent_ + size_;
  if (top != other.exponent_ + other.size_) return top < other.exponent_ + other.size_;
  for (int at = top - 1; at >= std::min(exponent_, other.exponent_); --at) {
    if (limb_at(at) != other.limb_at(at)) return limb_at(at) < other.limb_at(at);
  }
  return false;
}

FixedDyadic FixedDyadic::sum(const FixedDyadic& a, const FixedDyadic& b, bool b_negative) {
  FixedDyadic result;
  if (a.size_ == 0 || b.size_ == 0) {
    result = b.size_ == 0 ? a : b;
    if (b.size_ != 0) result.negative_ = b_negative;
    return result;
  }
  const int low = std::min(a.exponent_, b.exponent_);
  const int size = std::max(a.exponent_ + a.size_, b.exponent_ + b.size_) - low;
  if (size >= capacity) throw Overflow{};
  const bool subtracts = a.negative_ != b_negative;
  const bool swapped = subtracts && a.smaller_than(b);
  const FixedDyadic& first = swapped ? b : a;
  const FixedDyadic& second = swapped ? a : b;
  // Subtracting is adding the two's complement.
  const std::uint64_t invert = subtracts ? ~std::uint64_t{0} : 0;
  Uint128 carry = subtracts ? 1 : 0;
  for (int i = 0; i < size; ++i) {
    carry += Uint128{first.limb_at(low + i)} + (second.limb_at(low + i) ^ invert);
    result.limbs_[i] = static_cast<std::uint64_t>(carry);
    carry >>= 64;
  }
  result.limbs_[size] = subtracts ? 0 : static_cast<std::uint64_t>(carry);
  result.size_ = size + 1;
  result.exponent_ = low;
  result.negative_ = swapped ? b_negative : a.negative_;
  result.trim();
  return result;
}

FixedDyadic operator*(const FixedDyadic& a, const FixedDyadic& b) {
  FixedDyadic result;
  if (a.size_ == 0 || b.size_ == 0) return result;
  if (a.size_ + b.size_ > FixedDyadic::capacity) throw FixedDyadic::Overflow{};
  for (int i = 0; i < a.size_; ++i) {
    Uint128 carry = 0;
    for (int j = 0; j < b.size_; ++j) {
      carry += Uint128{a.limbs_[i]} * b.limbs_[j] + (i == 0 ? 0 : result.limbs_[i + j]);
      result.limbs_[i + j] = static_cast<std::uint64_t>(carry);
      carry >>= 64;
    }
    result.limbs_[i + b.size_] = static_cast<std::uint64_t>(carry);
  }
  result.size_ = a.size_ + b.size_;
  result.exponent_ = a.exponent_ + b.exponent_;
  result.negative_ = a.negative_ != b.negative_;
  result.trim();
  return result;
}

}  // namespace cleave
