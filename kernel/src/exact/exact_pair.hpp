// Exact arithmetic that gives up where two doubles cannot hold the result. That is enough for the
// coordinates of a mesh that was only moved, mirrored and turned by quarters, which is how most
// faces come to be flush.
#pragma once

#include <cmath>

#include "exact/ball.hpp"

namespace cleave {

// Exactly high + low, where `high` is the nearest double to that; or unknown, and equal to nothing.
struct ExactPair {
  double high, low = 0;

  static ExactPair unknown() { return {NAN, NAN}; }
  [[nodiscard]] bool is_known() const { return std::isfinite(high); }
  [[nodiscard]] bool is_zero() const { return high == 0; }

  friend bool operator==(const ExactPair&, const ExactPair&) = default;
};

// The sign of a - b, which must be known. Rounding keeps order, so the high parts decide first.
inline int compare(const ExactPair& a, const ExactPair& b) {
  const double difference = a.high != b.high ? a.high - b.high : a.low - b.low;
  return (difference > 0 ? 1 : 0) - (difference < 0 ? 1 : 0);
}

// Overflow in any of the sums leaves a NaN in a low part.
inline ExactPair operator+(const ExactPair& a, const ExactPair& b) {
  const Ball top = Ball::sum(a.high, b.high), bottom = Ball::sum(a.low, b.low);
  const Ball rest = Ball::sum(top.low, bottom.high), total = Ball::sum(top.high, rest.high);
  const bool is_exact = bottom.low == 0 && rest.low == 0 && std::isfinite(total.low);
  return is_exact ? ExactPair{total.high, total.low} : ExactPair::unknown();
}

inline ExactPair operator*(const ExactPair& a, double b) {
  const auto product = [b](double part) -> ExactPair {
    if (part == 0 || b == 0) return {0, 0};
    if (std::abs(part) == 1 || std::abs(b) == 1) return {part * b, 0 * part};
    // In this range Dekker's product neither overflows nor underflows.
    const auto is_moderate = [](double x) { return std::abs(x) > 1e-120 && std::abs(x) < 1e120; };
    if (!is_moderate(part) || !is_moderate(b)) return ExactPair::unknown();
    return {part * b, Ball::product_error(part, b, part * b)};
  };
  return a.low == 0 ? product(a.high) : product(a.high) + product(a.low);
}

inline ExactPair operator*(const ExactPair& a, const ExactPair& b) {
  if (a.is_zero()) return a;
  return b.low == 0 ? a * b.high : a * b.high + a * b.low;
}

}  // namespace cleave
