// From exact numbers back to doubles.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "exact/algebra.hpp"
#include "exact/ball.hpp"
#include "exact/dyadic.hpp"
#include "runtime/wide.hpp"

namespace cleave {

// The quotient to a relative error of 2^-49, barring underflow and overflow.
template <class Number>
double estimate_quotient(const Number& numerator, const Number& denominator) {
  const Scaled<double> top = numerator.estimate(), bottom = denominator.estimate();
  return std::ldexp(top.mantissa / bottom.mantissa, top.exponent - bottom.exponent);
}

// The double nearest to the quotient, ties to even; infinite if that is near or past overflow.
template <class Number>
double round_quotient(const Number& numerator, const Number& denominator) {
  if (numerator.sign() == 0) return 0;
  double value = estimate_quotient(numerator, denominator);
  if (std::abs(value) > 0x1p1023) return std::copysign(HUGE_VAL, value);
  const Number twice = numerator + numerator;
  for (const int direction : {1, -1}) {
    while (true) {
      const double next = std::nextafter(value, direction * HUGE_VAL);
      const int past_middle = direction * denominator.sign() *
                              (twice - (Number(value) + Number(next)) * denominator).sign();
      const bool odd = (std::bit_cast<std::uint64_t>(value) & 1) != 0;
      if (past_middle < 0 || (past_middle == 0 && !odd)) break;
      value = next;
    }
  }
  return value + 0.0;
}

inline Triple<Ball> cartesian(const Homogeneous<Ball>& point) {
  return scaled(point.xyz, Ball(1) / point.w);
}

// Rounds each coordinate of the Homogeneous<Number> that formula.operator()<Number>() gives to the
// nearest double. Coordinate k is taken from `known` if bit k of `known_axes` is set.
template <class Formula>
Triple<double> nearest_point(const Formula& formula, Triple<double> known = {},
                             int known_axes = 0) {
  const Homogeneous<Ball> precise = formula.template operator()<Ball>();
  run_wide([&] {
    const Triple<Ball> point = cartesian(precise);
    for (int k = 0; k < 3; ++k) {
      if ((known_axes >> k & 1) != 0 || !point[k].rounds_to_high()) continue;
      known[k] = point[k].high;
      known_axes |= 1 << k;
    }
  });
  if (known_axes == 7) return known;
  return exactly([&]<class N>() {
    const Homogeneous<N> point = formula.template operator()<N>();
    for (int k = 0; k < 3; ++k) {
      if ((known_axes >> k & 1) == 0) known[k] = round_quotient(point.xyz[k], point.w);
    }
    return known;
  });
}

}  // namespace cleave
