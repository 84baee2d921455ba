// Vector algebra over any number type, so that each polynomial is written once for all stages.
#pragma once

#include <array>

namespace cleave {

template <class Number>
using Triple = std::array<Number, 3>;

// The point xyz / w. The sign of w is arbitrary.
template <class Number>
struct Homogeneous {
  Triple<Number> xyz;
  Number w;
};

// The two other axes, in the order that makes (next, last, axis) right-handed.
constexpr int next_axis(int axis) { return axis == 2 ? 0 : axis + 1; }
constexpr int last_axis(int axis) { return axis == 0 ? 2 : axis - 1; }

template <class Number>
inline Triple<Number> lift(const Triple<double>& a) {
  return {Number(a[0]), Number(a[1]), Number(a[2])};
}

template <class A, class B>
inline auto operator+(const Triple<A>& a, const Triple<B>& b) {
  return std::array{a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}

template <class A, class B>
inline auto operator-(const Triple<A>& a, const Triple<B>& b) {
  return std::array{a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

template <class A, class B>
inline auto scaled(const Triple<A>& a, const B& factor) {
  return std::array{a[0] * factor, a[1] * factor, a[2] * factor};
}

template <class A, class B>
inline auto dot(const Triple<A>& a, const Triple<B>& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// One component of the cross product.
template <class A, class B>
inline auto cross_along(const Triple<A>& a, const Triple<B>& b, int axis) {
  const int u = next_axis(axis), v = last_axis(axis);
  return a[u] * b[v] - a[v] * b[u];
}

template <class A, class B>
inline auto cross(const Triple<A>& a, const Triple<B>& b) {
  return std::array{cross_along(a, b, 0), cross_along(a, b, 1), cross_along(a, b, 2)};
}

}  // namespace cleave
