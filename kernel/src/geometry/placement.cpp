#include "geometry/placement.hpp"

#include "exact/rounding.hpp"
#include "geometry/orientation.hpp"

namespace cleave {
namespace {

template <class Number>
AffineRows<Number> lift_rows(const AffineRows<double>& map) {
  AffineRows<Number> rows;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column) rows[row][column] = Number(map[row][column]);
  }
  return rows;
}

int determinant_sign(const AffineRows<double>& map) {
  const auto row = [&](int k) { return Point{map[k][0], map[k][1], map[k][2]}; };
  return orient3d({0, 0, 0}, row(0), row(1), row(2));
}

}  // namespace

template <class Number>
AffineRows<Number> Placement::compose(const Placement& outer, const Placement& inner) {
  const AffineRows<Number>&a = outer.rows<Number>(), &b = inner.rows<Number>();
  AffineRows<Number> product;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column) {
      Number& entry = product[row][column];
      entry = a[row][0] * b[0][column] + a[row][1] * b[1][column] + a[row][2] * b[2][column];
      if (column == 3) entry = entry + a[row][3];
    }
  }
  return product;
}

Placement::Placement(const AffineRows<double>& map)
    : precise_(lift_rows<Ball>(map)),
      big_(lift_rows<BigDyadic>(map)),
      fixed_(lift_rows<FixedDyadic>(map)),
      handedness_(determinant_sign(map)) {}

Placement::Placement(const Placement& outer, const Placement& inner)
    : precise_(compose<Ball>(outer, inner)),
      big_(compose<BigDyadic>(outer, inner)),
      handedness_(outer.handedness_ * inner.handedness_) {
  try {
    fixed_ = compose<FixedDyadic>(outer, inner);
  } catch (const FixedDyadic::Overflow&) {
    fixed_ = std::nullopt;
  }
}

// Dropping an entry's low part costs u of its term, and each term is rounded at most four times.
// We allow 8u, which leaves 3u for the rounding of the estimate's box.
PointEstimate Placement::estimate(const Point& p) const {
  PointEstimate image{{}, 0};
  for (int row = 0; row < 3; ++row) {
    double sum = 0, error = underflow_error;
    for (int column = 0; column < 4; ++column) {
      const Ball& entry = precise_[row][column];
      const double factor = column == 3 ? 1 : p[column];
      sum += entry.high * factor;
      error += 0x1p-50 * std::abs(entry.high * factor) + 2 * entry.radius * std::abs(factor);
    }
    image.at[row] = sum;
    image.error = std::max(image.error, error);
  }
  return image;
}

Box Placement::image_box(const Box& box) const {
  Box image = Box::nothing();
  for (int corner = 0; corner < 8; ++corner) {
    Point p;
    for (int k = 0; k < 3; ++k) p[k] = (corner >> k & 1) != 0 ? box.high[k] : box.low[k];
    const Box around = estimate(p).box();
    if (std::isnan(sum_norm(around.size()))) return around;
    image.include(around);
  }
  return image;
}

Point Placement::rounded(const Point& p) const {
  return nearest_point([&]<class N>() { return Homogeneous<N>{image<N>(p), N(1.0)}; });
}

std::optional<Point> Placement::exact_image(const Point& p) const {
  const Triple<Ball> precise = image<Ball>(p);
  for (const Ball& c : precise) {
    if (!(std::abs(c.low) <= 2 * c.radius)) return std::nullopt;
  }
  return exactly([&]<class N>() -> std::optional<Point> {
    const Triple<N> exact = image<N>(p);
    Point result;
    for (int k = 0; k < 3; ++k) {
      result[k] = exact[k].sign() == 0 ? 0 : precise[k].high;
      if ((exact[k] - N(result[k])).sign() != 0) return std::nullopt;
    }
    return result;
  });
}

}  // namespace cleave
