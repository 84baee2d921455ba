#include "model/angle.hpp"

#include <cmath>
#include <numbers>

namespace cleave {
namespace {

// At `part` of a turn of `whole`. Remainders and differences here are exact.
CosSin cos_sin(double part, double whole) {
  const double quarter = whole / 4, angle = std::fmod(std::abs(part), whole);
  const double rest = std::fmod(angle, quarter), near = std::min(rest, quarter - rest);
  const double radians = near / whole * (2 * std::numbers::pi);
  CosSin result = {std::cos(radians), 12 * near == whole ? 0.5 : std::sin(radians)};
  if (8 * near == whole) result.cos = result.sin = std::sqrt(0.5);
  if (near != rest) result = {result.sin, result.cos};
  for (int turn = 1; turn * quarter <= angle; ++turn) result = {0 - result.sin, result.cos};
  return {result.cos, part < 0 ? 0 - result.sin : result.sin};
}

}  // namespace

CosSin cos_sin_degrees(double degrees) { return cos_sin(degrees, 360); }

CosSin cos_sin_fraction(std::int64_t step, std::int64_t steps) {
  return cos_sin(static_cast<double>(step), static_cast<double>(steps));
}

}  // namespace cleave
