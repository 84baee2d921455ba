#include <boost/multiprecision/cpp_int.hpp>

#include "exact/dyadic.hpp"

namespace cleave {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

struct BigDyadic::Value {
  Integer mantissa;
  int exponent;

  [[nodiscard]] Integer in_units_of(int unit) const { return mantissa << (exponent - unit); }
};

BigDyadic::BigDyadic(Value value) : value_(std::make_shared<const Value>(std::move(value))) {}

BigDyadic::BigDyadic(double value)
    : BigDyadic(Value{decompose(value).mantissa, value == 0 ? 0 : decompose(value).exponent}) {}

BigDyadic::BigDyadic(const FixedDyadic& value) : BigDyadic() {
  if (value.size_ == 0) return;
  Value wide = {0, 64 * value.exponent_};
  import_bits(wide.mantissa, value.limbs_.begin(), value.limbs_.begin() + value.size_, 64, false);
  if (value.negative_) wide.mantissa.backend().negate();
  *this = BigDyadic(std::move(wide));
}

int BigDyadic::sign() const { return value_->mantissa.sign(); }

Scaled<double> BigDyadic::estimate() const {
  if (sign() == 0) return {0, 0};
  const Integer magnitude = abs(value_->mantissa);
  const int dropped = std::max(0, static_cast<int>(msb(magnitude)) - 63);
  const auto top = static_cast<double>(static_cast<std::uint64_t>(magnitude >> dropped));
  return {sign() * top, value_->exponent + dropped};
}

BigDyadic operator+(const BigDyadic& a, const BigDyadic& b) {
  const int unit = std::min(a.value_->exponent, b.value_->exponent);
  return BigDyadic({a.value_->in_units_of(unit) + b.value_->in_units_of(unit), unit});
}

BigDyadic operator-(const BigDyadic& a, const BigDyadic& b) {
  const int unit = std::min(a.value_->exponent, b.value_->exponent);
  return BigDyadic({a.value_->in_units_of(unit) - b.value_->in_units_of(unit), unit});
}

BigDyadic operator*(const BigDyadic& a, const BigDyadic& b) {
  return BigDyadic(
      {a.value_->mantissa * b.value_->mantissa, a.value_->exponent + b.value_->exponent});
}

}  // namespace cleave
