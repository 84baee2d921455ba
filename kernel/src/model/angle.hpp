// Points of the unit circle that keep its symmetries: each is a reflection of one in the first
// eighth, so quarter turns are exact and a mirrored circle has the very same corners.
#pragma once

#include <cstdint>

namespace cleave {

struct CosSin {
  double cos, sin;
};

// NaN if `degrees` is not finite.
CosSin cos_sin_degrees(double degrees);

// At `step` / `steps` of a full turn. Equal fractions give equal points.
CosSin cos_sin_fraction(std::int64_t step, std::int64_t steps);

}  // namespace cleave
