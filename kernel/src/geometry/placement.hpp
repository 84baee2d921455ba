#pragma once

#include <array>
#include <optional>
#include <type_traits>

#include "exact/ball.hpp"
#include "exact/dyadic.hpp"
#include "geometry/estimate.hpp"
#include "runtime/ref.hpp"

namespace cleave {

// The rows of an affine map: three factors and a shift in each.
template <class Number>
using AffineRows = std::array<std::array<Number, 4>, 3>;

// An exact, invertible affine map from a source mesh's coordinates into space. A product of maps is
// kept exactly, in each number type that predicates use.
class Placement : public Counted<Placement> {
 public:
  explicit Placement(const AffineRows<double>& map);

  // The map that applies `inner` and then `outer`.
  Placement(const Placement& outer, const Placement& inner);

  // The sign of the determinant.
  [[nodiscard]] int handedness() const { return handedness_; }

  [[nodiscard]] PointEstimate estimate(const Point& p) const;

  // A box around the image of `box`. It has a NaN or an infinity if that overflows.
  [[nodiscard]] Box image_box(const Box& box) const;

  // The image of `p`, with each coordinate rounded to the nearest double.
  [[nodiscard]] Point rounded(const Point& p) const;

  // The image of `p`, if doubles hold it exactly.
  [[nodiscard]] std::optional<Point> exact_image(const Point& p) const;

  template <class Number>
  [[nodiscard]] Triple<Number> image(const Point& p) const {
    const AffineRows<Number>& m = rows<Number>();
    const Triple<Number> q = lift<Number>(p);
    const auto row = [&](int k) {
      return m[k][0] * q[0] + m[k][1] * q[1] + m[k][2] * q[2] + m[k][3];
    };
    return {row(0), row(1), row(2)};
  }

 private:
  template <class Number>
  [[nodiscard]] const AffineRows<Number>& rows() const {
    if constexpr (std::is_same_v<Number, Ball>) {
      return precise_;
    } else if constexpr (std::is_same_v<Number, BigDyadic>) {
      return big_;
    } else {
      if (!fixed_) throw FixedDyadic::Overflow{};
      return *fixed_;
    }
  }

  template <class Number>
  static AffineRows<Number> compose(const Placement& outer, const Placement& inner);

  AffineRows<Ball> precise_;
  AffineRows<BigDyadic> big_;
  std::optional<AffineRows<FixedDyadic>> fixed_;
  int handedness_;
};

}  // namespace cleave
