// Signed integers whose width is part of their type, so that a polynomial's bit budget is worked
// out by the compiler and its arithmetic has no branch.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "exact/dyadic.hpp"

namespace cleave {

// An integer of magnitude below 2^Bits, in two's complement.
template <int Bits>
struct FixedInt {
  static constexpr int size = Bits / 64 + 1;
  std::array<std::uint64_t, size> limbs;

  // The value mantissa * 2^shift, which must be within the budget.
  static FixedInt shifted(std::int64_t mantissa, int shift) {
    static_assert(size <= 2);
    if constexpr (size == 1) {
      return {{static_cast<std::uint64_t>(mantissa) << shift}};
    } else {
      const Uint128 value = static_cast<Uint128>(mantissa) << shift;
      return {{static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(value >> 64)}};
    }
  }

  // All ones if the value is negative, else zero.
  [[nodiscard]] std::uint64_t extension() const {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(limbs[size - 1]) >> 63);
  }
  [[nodiscard]] std::uint64_t limb(int i) const { return i < size ? limbs[i] : extension(); }

  [[nodiscard]] int sign() const {
    std::uint64_t any = 0;
    for (const std::uint64_t part : limbs) any |= part;
    return extension() != 0 ? -1 : any != 0 ? 1 : 0;
  }
};

template <bool Subtracts, int A, int B>
inline auto fixed_sum(const FixedInt<A>& a, const FixedInt<B>& b) {
  FixedInt<std::max(A, B) + 1> result;
  Uint128 carry = Subtracts ? 1 : 0;
#pragma GCC unroll 8
  for (int i = 0; i < result.size; ++i) {
    carry += Uint128{a.limb(i)} + (Subtracts ? ~b.limb(i) : b.limb(i));
    result.limbs[i] = static_cast<std::uint64_t>(carry);
    carry >>= 64;
  }
  return result;
}

template <int A, int B>
inline auto operator+(const FixedInt<A>& a, const FixedInt<B>& b) {
  return fixed_sum<false>(a, b);
}

template <int A, int B>
inline auto operator-(const FixedInt<A>& a, const FixedInt<B>& b) {
  return fixed_sum<true>(a, b);
}

// The product of the sign-extended operands, modulo the result's width.
template <int A, int B>
inline auto operator*(const FixedInt<A>& a, const FixedInt<B>& b) {
  FixedInt<A + B> result{};
#pragma GCC unroll 8
  for (int i = 0; i < result.size; ++i) {
    Uint128 carry = 0;
#pragma GCC unroll 8
    for (int j = 0; i + j < result.size; ++j) {
      carry += Uint128{a.limb(i)} * b.limb(j) + result.limbs[i + j];
      result.limbs[i + j] = static_cast<std::uint64_t>(carry);
      carry >>= 64;
    }
  }
  return result;
}

}  // namespace cleave
