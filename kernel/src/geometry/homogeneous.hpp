// The coordinates of each kind of vertex as polynomials, over any number type.
#pragma once

#include "geometry/vertex.hpp"

namespace cleave {

// The weights of a blend's three parts. They are uneven, to miss the diagonals of regular shapes.
inline Point blend_weights(std::uint32_t attempt) {
  const double t = 1 + (attempt + 1.0) * 0x1.3bp-4;
  return {1, t, t * t};
}

template <class Number>
[[gnu::noinline]] Homogeneous<Number> homogeneous(const Vertex& vertex);

template <class Number>
Homogeneous<Number> homogeneous_blend(const Vertex& vertex) {
  const Point weights = blend_weights(vertex.index);
  Homogeneous<Number> sum = {lift<Number>({0, 0, 0}), Number(1.0)};
  Number total(0.0);
  for (int i = 0; i < 3; ++i) {
    const Homogeneous<Number> part = homogeneous<Number>(*vertex.parts[i]);
    sum = {scaled(sum.xyz, part.w) + scaled(part.xyz, sum.w * Number(weights[i])), sum.w * part.w};
    total = total + Number(weights[i]);
  }
  sum.w = sum.w * total;
  for (int k = 0; k < 3; ++k) {
    if (vertex.is_exact_along(k)) sum.xyz[k] = Number(vertex.at[k]) * sum.w;
  }
  return sum;
}

template <class Number>
Homogeneous<Number> line_meets_plane(const Triple<Number>& p, const Triple<Number>& q,
                                     const Plane::Equation<Number>& plane) {
  const Number p_height = dot(plane.normal, p - plane.origin),
               q_height = dot(plane.normal, q - plane.origin);
  return {scaled(q, p_height) - scaled(p, q_height), p_height - q_height};
}

template <class Number>
Homogeneous<Number> homogeneous_edge_plane(const Vertex& vertex) {
  const int index = static_cast<int>(vertex.index);
  return line_meets_plane(vertex.planes[0]->point<Number>(index),
                          vertex.planes[0]->point<Number>(next_axis(index)),
                          vertex.planes[1]->equation<Number>());
}

// Cramer's rule, about the first plane's origin.
template <class Number>
Homogeneous<Number> homogeneous_three_planes(const Vertex& vertex) {
  const auto a = vertex.planes[0]->equation<Number>(), b = vertex.planes[1]->equation<Number>(),
             c = vertex.planes[2]->equation<Number>();
  const Triple<Number> ca = cross(c.normal, a.normal), ab = cross(a.normal, b.normal);
  const Number w = dot(ab, c.normal);
  return {scaled(a.origin, w) + scaled(ca, dot(b.normal, b.origin - a.origin)) +
              scaled(ab, dot(c.normal, c.origin - a.origin)),
          w};
}

template <class Number>
Homogeneous<Number> homogeneous(const Vertex& vertex) {
  switch (vertex.kind) {
    case Vertex::Kind::corner:
      return {vertex.planes[0]->point<Number>(static_cast<int>(vertex.index)), Number(1.0)};
    case Vertex::Kind::edge_plane:
      return compute_in<Number>([&] { return homogeneous_edge_plane<Number>(vertex); });
    case Vertex::Kind::three_planes:
      return compute_in<Number>([&] { return homogeneous_three_planes<Number>(vertex); });
    case Vertex::Kind::blend:
      return compute_in<Number>([&] { return homogeneous_blend<Number>(vertex); });
    default:
      return {lift<Number>(vertex.at), Number(1.0)};
  }
}

extern template Homogeneous<Ball> homogeneous(const Vertex&);
extern template Homogeneous<FixedDyadic> homogeneous(const Vertex&);
extern template Homogeneous<BigDyadic> homogeneous(const Vertex&);

}  // namespace cleave
