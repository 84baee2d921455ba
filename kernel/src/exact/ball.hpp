// Double-double arithmetic that carries a bound on its own error. It is precise enough to round
// nearly every constructed point correctly without exact arithmetic.
#pragma once

#include <cmath>

#include <optional>
#include <type_traits>

#include "runtime/wide.hpp"

namespace cleave {

// The true value is within `radius` of high + low, and |low| is at most 2^-53 |high|.
//
// Each operation below errs by under 2^-102 of its operands' size (Joldes, Muller and Popescu,
// 2017); we allow 2^-100. Overflow leaves an infinity or a NaN, and then no answer is given.
struct Ball {
  double high = 0, low = 0, radius = 0;

  Ball() = default;
  explicit Ball(double value) : high(value) {}

  static constexpr double slack = 0x1p-100;
  // Covers underflow. It is far above the subnormal numbers, which are slow to multiply.
  static constexpr double floor = 0x1p-700;

  // Exactly a + b (Knuth).
  static Ball sum(double a, double b, double radius = 0) {
    Ball result;
    result.high = a + b;
    const double part = result.high - a;
    result.low = (a - (result.high - part)) + (b - part);
    result.radius = radius;
    return result;
  }

  // Exactly a * b - product, where `product` is its rounded value. Under run_wide() it takes no
  // call.
  static double product_error(double a, double b, double product) {
    return std::fma(a, b, -product);
  }

  // Whether all of the ball rounds to `high`. The radius is doubled to cover the rounding of the
  // radii themselves.
  [[nodiscard]] bool rounds_to_high() const {
    const double reach = 2 * radius + 0x1p-50 * std::abs(low);
    return std::abs(high + (low + reach) - high) + std::abs(high + (low - reach) - high) == 0;
  }

  // The double nearest to the true value, if that is certain.
  [[nodiscard]] std::optional<double> nearest() const {
    return rounds_to_high() ? std::optional(high) : std::nullopt;
  }

  // The sign, or 0 if the ball holds both signs.
  [[nodiscard]] int sign() const {
    const double reach = 2 * radius + std::abs(low);
    return std::isfinite(high) ? (high > reach ? 1 : 0) - (high < -reach ? 1 : 0) : 0;
  }

  Ball operator-() const {
    Ball result = *this;
    result.high = -high;
    result.low = -low;
    return result;
  }
};

// Returns work(), which does its arithmetic in Number, as fast as that type allows.
template <class Number, class Work>
auto compute_in(const Work& work) {
  if constexpr (std::is_same_v<Number, Ball>) {
    return run_wide(work);
  } else {
    return work();
  }
}

inline Ball operator+(const Ball& a, const Ball& b) {
  const Ball top = Ball::sum(a.high, b.high);
  return Ball::sum(top.high, top.low + (a.low + b.low),
                   a.radius + b.radius + Ball::slack * (std::abs(a.high) + std::abs(b.high)));
}

inline Ball operator-(const Ball& a, const Ball& b) { return a + -b; }

inline Ball operator*(const Ball& a, const Ball& b) {
  const double product = a.high * b.high;
  const double rest =
      Ball::product_error(a.high, b.high, product) + (a.high * b.low + a.low * b.high);
  Ball result;
  result.high = product + rest;
  result.low = rest - (result.high - product);
  result.radius = (std::abs(a.high) + a.radius) * b.radius + std::abs(b.high) * a.radius +
                  (Ball::slack * std::abs(product) + Ball::floor);
  return result;
}

inline Ball operator/(const Ball& a, const Ball& b) {
  const double first = a.high / b.high;
  const Ball rest = a - Ball(first) * b;
  const double second = rest.high / b.high;
  // The quotient is first + rest / b exactly, and |b| is at least half of |b.high| if it is known.
  const bool known = 4 * b.radius < std::abs(b.high);
  const double radius = 2 * (rest.radius + std::abs(second) * b.radius) / std::abs(b.high) +
                        0x1p-49 * std::abs(second) + Ball::floor;
  return Ball::sum(first, second, known ? radius : HUGE_VAL);
}

}  // namespace cleave
