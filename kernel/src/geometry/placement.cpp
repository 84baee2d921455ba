#include "geometry/placement.hpp"

#include "exact/rounding.hpp"

namespace cleave {

template <class Number>
AffineRows<Number> Placement::compose(const AffineRows<double>& outer, const Placement* inner) {
  AffineRows<Number> product;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column) {
      Number& entry = product[row][column];
      entry = Number(inner == nullptr || column == 3 ? outer[row][column] : 0.0);
      for (int k = 0; inner != nullptr && k < 3; ++k) {
        entry = entry + Number(outer[row][k]) * inner->rows<Number>()[k][column];
      }
    }
  }
  return product;
}

Placement::Placement(const AffineRows<double>& outer, const Placement* inner)
    : precise_(compose<Ball>(outer, inner)), big_(compose<BigDyadic>(outer, inner)) {
  if (inner == nullptr || inner->fixed_) {
    try {
      fixed_ = compose<FixedDyadic>(outer, inner);
    } catch (const FixedDyadic::Overflow&) {
      fixed_ = std::nullopt;
    }
  }
  handedness_ = exactly([&]<class N>() {
    const auto row = [&](int k) { return lift<N>({outer[k][0], outer[k][1], outer[k][2]}); };
    return dot(cross(row(0), row(1)), row(2)).sign();
  });
  if (inner != nullptr) handedness_ *= inner->handedness_;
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
      error += (0x1p-50 * std::abs(entry.high) + 2 * entry.radius) * std::abs(factor);
    }
    image.at[row] = sum;
    image.error = std::max(image.error, error);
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
