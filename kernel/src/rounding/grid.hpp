// The numbers that a precision holds.
#pragma once

#include "cleave/export.hpp"
#include "geometry/point.hpp"

namespace cleave {

// The gap between neighbouring numbers of about this magnitude.
inline double spacing_at(double magnitude, Precision precision) {
  const double power =
      std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) & 0x7FFULL << 52);
  return precision == Precision::float32 ? std::max(0x1p-23 * power, 0x1p-149)
                                         : std::max(0x1p-52 * power, 0x1p-1074);
}

inline double spacing_at(const Box& box, Precision precision) {
  return spacing_at(std::max(max_norm(box.low), max_norm(box.high)), precision);
}

inline Box widened(const Box& box, double margin) {
  const Point reach = {margin, margin, margin};
  return {box.low - reach, box.high + reach};
}

// The nearest multiple of `step`, which is a power of two.
inline double on_grid(double value, double step) {
  return std::nearbyint(value / step) * step + 0.0;
}

inline Point nearest_in(Precision precision, Point p) {
  for (double& value : p) value = on_grid(value, spacing_at(value, precision));
  return p;
}

}  // namespace cleave
