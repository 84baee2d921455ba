// Two triangles meet exactly if an edge of one meets the other. If they share a vertex, what they
// have in common is convex and holds that vertex, so it is more than the vertex exactly if it
// reaches one of the two far edges.
//
// Neighbours are often coplanar or nearly so, which makes orient3d slow. So before any exact
// orient3d we look for a gap that the filters can see, in space and then in a projection.
#include "mesh/triangle_contact.hpp"

#include "geometry/orientation.hpp"

namespace cleave {
namespace {

// A triangle with an axis along which it has area.
class Projected {
 public:
  explicit Projected(const Corners& corners) : p_(corners), axis_(dominant_axis(normal_of(p_))) {
    for (int tries = 0; tries < 3; ++tries, axis_ = next_axis(axis_)) {
      facing_ = orient2d(p_[0], p_[1], p_[2], axis_);
      if (facing_ != 0) break;
    }
  }

  // Positive on the triangle's side of the edge that leaves corner k.
  [[nodiscard]] int side(int k, const Point& point) const {
    return facing_ * orient2d(p_[k], p_[next_axis(k)], point, axis_);
  }

  [[nodiscard]] int height(const Point& point) const {
    return orient3d(p_[0], p_[1], p_[2], point);
  }

  // Whether all the points are strictly beyond the edge that leaves corner k.
  [[nodiscard]] bool edge_excludes(int k, std::span<const Point> points) const {
    return std::ranges::all_of(points, [&](const Point& point) { return side(k, point) < 0; });
  }

  [[nodiscard]] bool excludes(std::span<const Point> points) const {
    return edge_excludes(0, points) || edge_excludes(1, points) || edge_excludes(2, points);
  }

  // Whether the segment meets the triangle, given the heights of its ends.
  [[nodiscard]] bool meets(const Point& from, int from_height, const Point& to,
                           int to_height) const {
    if (from_height * to_height > 0) return false;
    if (from_height == 0 && to_height == 0) {
      int sides = 0;
      for (const Point& corner : p_) sides += orient2d(from, to, corner, axis_);
      return std::abs(sides) != 3 && !excludes(std::array{from, to});
    }
    if (from_height == 0 || to_height == 0) return !excludes({from_height == 0 ? &from : &to, 1});
    for (int k = 0; k < 3; ++k) {
      if (orient3d(from, to, p_[k], p_[next_axis(k)]) == from_height) return false;
    }
    return true;
  }

  [[nodiscard]] bool meets(const Point& from, const Point& to) const {
    return meets(from, height(from), to, height(to));
  }

  [[nodiscard]] bool meets_an_edge_of(const Corners& other) const {
    const std::array heights = {height(other[0]), height(other[1]), height(other[2])};
    for (int k = 0; k < 3; ++k) {
      if (meets(other[k], heights[k], other[next_axis(k)], heights[next_axis(k)])) return true;
    }
    return false;
  }

 private:
  const Corners& p_;
  int axis_;
  int facing_ = 0;
};

// Whether the filter alone finds all the points strictly on one side of the triangle's plane.
bool plainly_clear(const Corners& triangle, std::span<const Point> points) {
  int sides = 0;
  for (const Point& point : points) {
    sides += orient3d_filtered(triangle[0], triangle[1], triangle[2], point).value_or(0);
  }
  return std::cmp_equal(std::abs(sides), points.size());
}

bool strangers_meet(const Corners& p, const Corners& q) {
  if (plainly_clear(p, q) || plainly_clear(q, p)) return false;
  const Projected first(p), second(q);
  if (first.excludes(q) || second.excludes(p)) return false;
  return first.meets_an_edge_of(q) || second.meets_an_edge_of(p);
}

// The shared vertex is corner 0 of both.
bool meet_beyond_vertex(const Corners& p, const Corners& q) {
  const auto far_p = std::span(p).subspan<1>(), far_q = std::span(q).subspan<1>();
  if (plainly_clear(p, far_q) || plainly_clear(q, far_p)) return false;
  const Projected first(p), second(q);
  for (const int k : {0, 2}) {
    if (first.edge_excludes(k, far_q) || second.edge_excludes(k, far_p)) return false;
  }
  return first.meets(q[1], q[2]) || second.meets(p[1], p[2]);
}

// The shared edge is opposite corner 0 of both.
bool meet_beyond_edge(const Corners& p, const Corners& q) {
  const Projected first(p);
  return first.side(1, q[0]) > 0 && first.height(q[0]) == 0;
}

}  // namespace

bool segment_meets(const Point& from, const Point& to, const Corners& triangle) {
  const std::array ends = {from, to};
  const Projected projected(triangle);
  return !projected.excludes(ends) && projected.meets(from, to);
}

bool in_contact(const Faces& faces, std::uint32_t first, std::uint32_t second) {
  const Triangle &a = faces.triangles[first], &b = faces.triangles[second];
  const auto shared = std::ranges::count_if(a, [&](std::uint32_t v) { return has_corner(b, v); });
  if (shared == 0) return strangers_meet(faces[first], faces[second]);
  if (shared == 3) return true;
  const auto odd_corner_first = [&](const Triangle& own, const Triangle& other) {
    int k = 0;
    while (has_corner(other, own[k]) != (shared == 1)) ++k;
    return Corners{faces.vertices[own[k]], faces.vertices[own[next_axis(k)]],
                   faces.vertices[own[last_axis(k)]]};
  };
  const Corners p = odd_corner_first(a, b), q = odd_corner_first(b, a);
  return shared == 1 ? meet_beyond_vertex(p, q) : meet_beyond_edge(p, q);
}

}  // namespace cleave
