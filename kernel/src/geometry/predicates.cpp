#include "geometry/predicates.hpp"

#include "geometry/homogeneous.hpp"

namespace cleave {
namespace {

template <class N>
int side_in(const Vertex& vertex, const Plane& plane) {
  const auto [xyz, w] = homogeneous<N>(vertex);
  const auto [origin, normal] = plane.equation<N>();
  return dot(normal, xyz - scaled(origin, w)).sign() * w.sign();
}

template <class N>
int compare_in(const Vertex& a, const Vertex& b, int axis) {
  const auto coordinate = [&](const Vertex& v) {
    return homogeneous<N>(v.is_exact_along(axis) ? Vertex::exact(v.at) : v);
  };
  const Homogeneous<N> p = coordinate(a), q = coordinate(b);
  return (p.xyz[axis] * q.w - q.xyz[axis] * p.w).sign() * p.w.sign() * q.w.sign();
}

template <class N>
int turn_of(const std::array<Homogeneous<N>, 3>& points, int axis) {
  const auto projected = [&](int i) {
    return Triple<N>{points[i].xyz[next_axis(axis)], points[i].xyz[last_axis(axis)], points[i].w};
  };
  const Triple<N> p = projected(0), q = projected(1), r = projected(2);
  return dot(cross(p, q), r).sign() * p[2].sign() * q[2].sign() * r[2].sign();
}

// Faces that are flat but for rounding miss zero by an ulp. Balls tell that several times faster.
template <class Formula>
int sign_in_stages(const Formula& formula) {
  const int sign = run_wide([&] { return formula.template operator()<Ball>(); });
  return sign != 0 ? sign : exactly(formula);
}

}  // namespace

int side_dyadic(const Vertex& vertex, const Plane& plane) {
  return sign_in_stages([&]<class N>() { return side_in<N>(vertex, plane); });
}

int compare_dyadic(const Vertex& a, const Vertex& b, int axis) {
  return sign_in_stages([&]<class N>() { return compare_in<N>(a, b, axis); });
}

int turn_dyadic(const Vertex& a, const Vertex& b, const Vertex& c, int axis) {
  return sign_in_stages([&]<class N>() {
    return turn_of<N>({homogeneous<N>(a), homogeneous<N>(b), homogeneous<N>(c)}, axis);
  });
}

int side_unfiltered(const Vertex& vertex, const Plane& plane) {
  const int sign = side_cheaply(vertex, plane);
  return sign != unsure ? sign : side_dyadic(vertex, plane);
}

int compare_unfiltered(const Vertex& a, const Vertex& b, int axis) {
  if (const ExactPair p = a.coordinate(axis); p.is_known()) {
    if (const ExactPair q = b.coordinate(axis); q.is_known()) return compare(p, q);
  }
  return coincide(a, b) ? 0 : compare_dyadic(a, b, axis);
}

bool same_point(const Vertex& a, const Vertex& b) { return coincide(a, b) || compare(a, b) == 0; }

int compare_slanted(const Vertex& a, const Vertex& b, int u, int v) {
  if (identical(a, b)) return 0;
  if (are_level(a, b, v)) return compare(a, b, u);
  if (are_level(a, b, u)) return compare(a, b, v);
  if (coincide(a, b)) return 0;
  return sign_in_stages([&]<class N>() {
    const Homogeneous<N> p = homogeneous<N>(a), q = homogeneous<N>(b);
    const N along_v = p.xyz[v] * q.w - q.xyz[v] * p.w;
    int sign = (p.xyz[u] * q.w - q.xyz[u] * p.w + N(shear) * along_v).sign();
    if (sign == 0 && !std::is_same_v<N, Ball>) sign = along_v.sign();
    return sign * p.w.sign() * q.w.sign();
  });
}

int turn_unfiltered(const Vertex& a, const Vertex& b, const Vertex& c, int axis) {
  const int sign = turn_cheaply(a, b, c, axis);
  return sign != unsure ? sign : turn_dyadic(a, b, c, axis);
}

bool collinear_unfiltered(const Vertex& a, const Vertex& b, const Vertex& c) {
  Triple<bool> open;
  for (int axis = 0; axis < 3; ++axis) {
    const int sign = turn_cheaply(a, b, c, axis);
    if (sign != 0 && sign != unsure) return false;
    open[axis] = sign == unsure;
  }
  if (open == Triple<bool>{} || share_line_of(a, b, c) || share_line_of(b, a, c) ||
      share_line_of(c, a, b))
    return true;
  return sign_in_stages([&]<class N>() {
           const std::array points = {homogeneous<N>(a), homogeneous<N>(b), homogeneous<N>(c)};
           int sign = 0;
           for (int axis = 0; axis < 3 && sign == 0; ++axis)
             sign = open[axis] ? turn_of<N>(points, axis) : 0;
           return sign;
         }) == 0;
}

bool lies_on(const Vertex& vertex, Line line, int axis) {
  const Plane& plane = line.plane();
  if (!line.is_edge()) return side(vertex, plane) == 0;
  if (vertex.kind == Vertex::Kind::edge_plane &&
      same_edge(*vertex.planes[0], static_cast<int>(vertex.index), plane, line.index())) {
    return true;
  }
  return turn(Vertex::corner(plane, line.index()), Vertex::corner(plane, next_axis(line.index())),
              vertex, axis) == 0;
}

}  // namespace cleave
