// Our number types against Boost's integers and the processor's division.
#include <boost/multiprecision/cpp_int.hpp>

#include "exact/fixed_int.hpp"
#include "exact/rounding.hpp"
#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

using Whole = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;

// value * 2^shift, which must be a whole number.
Whole whole_of(double value, int shift) {
  int exponent = 0;
  const auto mantissa = static_cast<std::int64_t>(std::ldexp(std::frexp(value, &exponent), 53));
  return mantissa == 0 ? Whole(0) : Whole(mantissa) * (Whole(1) << (exponent - 53 + shift));
}

// Runs of ones and of zeros, which make long carries, are as likely as random digits.
double awkward_double(Random& random, int least_exponent, int most_exponent) {
  const std::array mantissas = {0.0,
                                1.0,
                                2 - 0x1p-52,
                                1 + 0x1p-52,
                                draw_real(random, 1, 2),
                                draw_real(random, 1, 2),
                                draw_real(random, 1, 2)};
  const double mantissa = mantissas[random() % mantissas.size()];
  const double size = std::ldexp(mantissa, draw(random, least_exponent, most_exponent));
  return random() % 2 == 0 ? size : -size;
}

using Inputs = std::array<double, 6>;

// The exponents cluster anywhere in the range of doubles, and half of the sets nearly cancel.
Inputs awkward_inputs(Random& random) {
  const int spread = std::array{0, 5, 70, 300, 2100}[random() % 5];
  const int centre = random() % 2 == 0 ? 0 : draw(random, -1074, 1020);
  Inputs x;
  for (double& value : x) {
    value =
        awkward_double(random, std::max(centre - spread, -1074), std::min(centre + spread, 1020));
  }
  if (random() % 2 == 0) x = {x[0], x[1], x[1], std::nextafter(x[0], x[2]), x[4], x[5]};
  return x;
}

template <class Lift>
auto cubic(const Inputs& x, const Lift& n) {
  return (n(x[0]) * n(x[1]) - n(x[2]) * n(x[3])) * (n(x[4]) + n(x[5]));
}

template <class Number>
Number cubic(const Inputs& x) {
  return cubic(x, [](double value) { return Number(value); });
}

constexpr int fraction_bits = 1300;

Whole whole_cubic(const Inputs& x) {
  return cubic(x, [](double value) { return whole_of(value, fraction_bits); });
}

// Takes estimates off both numbers until ours is zero, which compares every bit.
template <class Number>
void expect_same_number(Number ours, Whole truth) {
  while (ours.sign() != 0) {
    ASSERT_EQ(ours.sign(), truth.sign());
    auto [mantissa, exponent] = ours.estimate();
    const Whole rest = truth - whole_of(mantissa, exponent + 3 * fraction_bits);
    ASSERT_TRUE(abs(rest) << 51 <= abs(truth));
    truth = rest;
    Number term(mantissa);
    for (int step = 0; exponent != 0; exponent -= step) {
      step = std::clamp(exponent, -960, 960);
      term = term * Number(std::ldexp(1, step));
    }
    ours = ours - term;
  }
  EXPECT_EQ(truth.sign(), 0);
}

TEST(ExactNumbers, DyadicsMatchBoostOrSayThatTheyOverflow) {
  Random random(1);
  int fitted = 0, overflowed = 0;
  for (const std::uint64_t round : seeds(500)) {
    SCOPED_TRACE(round);
    const Inputs x = awkward_inputs(random);
    expect_same_number(cubic<BigDyadic>(x), whole_cubic(x));
    try {
      expect_same_number(cubic<FixedDyadic>(x), whole_cubic(x));
      ++fitted;
    } catch (const FixedDyadic::Overflow&) {
      ++overflowed;
    }
  }
  EXPECT_GT(overflowed, 0);
  EXPECT_GT(fitted, 4 * overflowed);
}

template <int Bits>
Whole whole_of(const FixedInt<Bits>& value) {
  Whole sum = value.extension() != 0 ? -1 : 0;
  for (int i = value.size - 1; i >= 0; --i) sum = sum * (Whole(1) << 64) + value.limbs[i];
  return sum;
}

template <int Bits>
void expect_determinants_match(Random& random) {
  std::array<Triple<FixedInt<Bits>>, 4> ours;
  std::array<Triple<Whole>, 4> truth;
  for (int i = 0; i < 12; ++i) {
    const auto mantissa = static_cast<std::int64_t>(awkward_double(random, 52, 52));
    const int shift = random() % 2 == 0 ? Bits - 53 : draw(random, 0, Bits - 53);
    ours[i / 3][i % 3] = FixedInt<Bits>::shifted(mantissa, shift);
    truth[i / 3][i % 3] = Whole(mantissa) * (Whole(1) << shift);
  }
  const auto determinant = [](const auto& p) {
    return dot(cross(p[1] - p[0], p[2] - p[0]), p[3] - p[0]);
  };
  EXPECT_TRUE(whole_of(determinant(ours)) == determinant(truth));
  EXPECT_EQ(determinant(ours).sign(), determinant(truth).sign());
}

TEST(ExactNumbers, FixedIntsMatchBoostUpToTheirWidth) {
  for (const std::uint64_t seed : seeds(500)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    expect_determinants_match<61>(random);
    expect_determinants_match<125>(random);
  }
}

// Whether top / bottom is in the ball, whose radius may be short by its own rounding.
bool in_ball(const Ball& ball, const Whole& top, const Whole& bottom) {
  constexpr int bits = 1200;
  if (!std::isfinite(ball.high + ball.low + 2 * ball.radius)) return !ball.nearest();
  const Whole centre = whole_of(ball.high, bits) + whole_of(ball.low, bits);
  return abs(centre * bottom - top * (Whole(1) << bits)) <=
         abs(whole_of(1.001 * ball.radius, bits) * bottom);
}

TEST(ExactNumbers, BallsHoldTheTrueValueAndRoundAsItDoes) {
  Random random(2);
  int rounded = 0;
  for (const std::uint64_t round : seeds(1500)) {
    SCOPED_TRACE(round);
    const Inputs x = awkward_inputs(random), y = awkward_inputs(random);
    EXPECT_TRUE(in_ball(cubic<Ball>(x), whole_cubic(x), Whole(1) << 3 * fraction_bits));
    EXPECT_TRUE(cubic<Ball>(x).sign() == 0 || cubic<Ball>(x).sign() == whole_cubic(x).sign());
    if (whole_cubic(y) == 0) continue;
    const Ball quotient = cubic<Ball>(x) / cubic<Ball>(y);
    EXPECT_TRUE(in_ball(quotient, whole_cubic(x), whole_cubic(y)));
    if (!quotient.nearest() || std::abs(quotient.high) > 0x1p1022) continue;
    EXPECT_EQ(*quotient.nearest(), round_quotient(cubic<BigDyadic>(x), cubic<BigDyadic>(y)));
    ++rounded;
  }
  EXPECT_GT(rounded, 50);
}

// Sums of neighbouring magnitudes are often ties, and quotients often subnormal.
TEST(ExactNumbers, QuotientsRoundAsTheProcessorDoes) {
  Random random(3);
  for (const std::uint64_t round : seeds(3000)) {
    SCOPED_TRACE(round);
    const Inputs x = awkward_inputs(random);
    const double a = x[0], e = x[4], f = x[5];
    if (f == 0) continue;
    exactly([&]<class N>() {
      if (std::abs(e / f) < 0x1p1022) {
        EXPECT_EQ(round_quotient(N(e), N(f)), e / f);
      }
      EXPECT_EQ(round_quotient((N(a) + N(e)) * N(f), N(f)), a + e);
    });
  }
}

}  // namespace
}  // namespace cleave::test
