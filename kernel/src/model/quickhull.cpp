// Convex hulls: Quickhull in space (Barber, Dobkin and Huhdanpaa, 1996), and Andrew's monotone
// chain in the plane.
//
// Each facet keeps some of the points that are strictly in front of it. The farthest of them is
// joined to the rim of the facets that it sees, and their points move to the new facets. Sides are
// exact, so no facet is flat and nothing needs merging; only "farthest" is approximate.
#include "model/quickhull.hpp"

#include "geometry/orientation.hpp"
#include "mesh/faces.hpp"

namespace cleave {
namespace {

class Quickhull {
 public:
  Quickhull(std::span<const Point> points, Job& job)
      : points_(points), next_(points.size()), facet_from_(points.size()) {
    if (!start()) return;
    for (std::size_t turn = 0; turn < waiting_.size();) {
      job.checkpoint();
      const std::uint32_t index = waiting_[turn++];
      if (facets_[index].alive && facets_[index].farthest != no_index) grow(index);
    }
  }

  // A point that was added early may end up within a flat side or a straight edge. Those that do
  // not have at least three bent edges.
  [[nodiscard]] Vector<Point> extreme_points() const {
    Vector<std::uint32_t> bends(points_.size(), 0);
    for (const Facet& facet : facets_) {
      for (int i = 0; i < 3 && facet.alive; ++i) {
        const std::uint32_t from = facet.corners[i], to = facet.corners[next_axis(i)];
        if (from > to) continue;
        const Triangle& other = facets_[facet.neighbours[i]].corners;
        if (!(side(facet, other[0] ^ other[1] ^ other[2] ^ from ^ to) < 0)) continue;
        ++bends[from];
        ++bends[to];
      }
    }
    Vector<Point> extreme;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (bends[i] >= 3) extreme.push_back(points_[i]);
    }
    return extreme;
  }

  [[nodiscard]] Mesh mesh() const {
    Mesh mesh;
    Vector<std::uint32_t> numbers(points_.size(), no_index);
    for (const Facet& facet : facets_) {
      if (!facet.alive) continue;
      for (std::uint32_t& corner : mesh.triangles.emplace_back(facet.corners)) {
        if (numbers[corner] == no_index) {
          numbers[corner] = static_cast<std::uint32_t>(mesh.vertices.size());
          mesh.vertices.push_back(to_vec3(points_[corner]));
        }
        corner = numbers[corner];
      }
    }
    return mesh;
  }

 private:
  struct Facet {
    Triangle corners;
    std::array<std::uint32_t, 3> neighbours;  // Across the edge from each corner to the next.
    Point normal;
    double slack;  // Bounds the error of a height, per unit of distance from the first corner.
    std::uint32_t first = no_index, farthest = no_index;
    double height = 0;
    bool alive = true;
  };

  [[nodiscard]] int side(const Facet& facet, std::uint32_t point) const {
    const auto [a, b, c] = facet.corners;
    return orient3d(points_[a], points_[b], points_[c], points_[point]);
  }

  // The point with the highest score, if it `counts`, and otherwise the first that does.
  template <class Score, class Counts>
  [[nodiscard]] std::uint32_t pick(const Score& score, const Counts& counts) const {
    auto best = std::ranges::max_element(points_, {}, score);
    if (best != points_.end() && !counts(*best)) best = std::ranges::find_if(points_, counts);
    return best == points_.end() ? no_index : static_cast<std::uint32_t>(best - points_.begin());
  }

  // Builds a tetrahedron, if there is one.
  bool start() {
    if (points_.empty()) return false;
    auto a = static_cast<std::uint32_t>(std::ranges::min_element(points_) - points_.begin());
    auto b = static_cast<std::uint32_t>(std::ranges::max_element(points_) - points_.begin());
    const Point p = points_[a], q = points_[b];
    const std::uint32_t c = pick([&](const Point& x) { return sum_norm(cross(q - p, x - p)); },
                                 [&](const Point& x) { return !collinear(p, q, x); });
    if (c == no_index) return false;
    const Point r = points_[c], normal = cross(q - p, r - p);
    const std::uint32_t d = pick([&](const Point& x) { return std::abs(dot(normal, x - p)); },
                                 [&](const Point& x) { return orient3d(p, q, r, x) != 0; });
    if (d == no_index) return false;
    if (orient3d(p, q, r, points_[d]) > 0) std::swap(a, b);
    add_facet({a, b, c}, {1, 2, 3});
    add_facet({b, a, d}, {0, 3, 2});
    add_facet({c, b, d}, {0, 1, 3});
    add_facet({a, c, d}, {0, 2, 1});
    for (std::uint32_t point = 0; point < points_.size(); ++point) assign(point);
    return true;
  }

  // The slack is that of orient3d_filtered().
  std::uint32_t add_facet(const Triangle& corners, const std::array<std::uint32_t, 3>& neighbours) {
    const Point& origin = points_[corners[0]];
    const Point u = points_[corners[1]] - origin, v = points_[corners[2]] - origin;
    if (unused_.empty()) {
      unused_.push_back(static_cast<std::uint32_t>(facets_.size()));
      facets_.emplace_back();
    }
    const std::uint32_t index = fresh_.emplace_back(unused_.back());
    unused_.pop_back();
    facets_[index] = {corners, neighbours, cross(u, v),
                      0x1p-48 * (max_norm(u) * max_norm(v)) + underflow_error};
    return index;
  }

  // Gives `point` to a fresh facet that it sees. Near points tend to see the same one.
  void assign(std::uint32_t point) {
    for (std::uint32_t& index : fresh_) {
      Facet& facet = facets_[index];
      const Point offset = points_[point] - points_[facet.corners[0]];
      const double height = dot(facet.normal, offset);
      const double error = facet.slack * sum_norm(offset) + underflow_error;
      const bool certain = std::abs(height) > error && std::abs(height) < infinity;
      if (certain ? height < 0 : side(facet, point) <= 0) continue;
      if (facet.first == no_index) waiting_.push_back(index);
      if (facet.first == no_index || height > facet.height ||
          (height == facet.height && points_[point] > points_[facet.farthest])) {
        facet.farthest = point;
        facet.height = height;
      }
      next_[point] = std::exchange(facet.first, point);
      return std::swap(index, fresh_.front());
    }
  }

  void grow(std::uint32_t seen) {
    const std::uint32_t apex = facets_[seen].farthest;
    fresh_.clear();
    visible_.assign(1, seen);
    facets_[seen].alive = false;
    for (std::size_t turn = 0; turn < visible_.size(); ++turn) {
      const Facet facet = facets_[visible_[turn]];
      for (int i = 0; i < 3; ++i) {
        const std::uint32_t beyond = facet.neighbours[i];
        if (!facets_[beyond].alive) continue;
        if (side(facets_[beyond], apex) > 0) {
          facets_[beyond].alive = false;
          visible_.push_back(beyond);
          continue;
        }
        const std::uint32_t from = facet.corners[i], to = facet.corners[next_axis(i)];
        facet_from_[from] = add_facet({from, to, apex}, {beyond});
        Facet& kept = facets_[beyond];
        kept.neighbours[std::ranges::find(kept.corners, to) - kept.corners.begin()] = fresh_.back();
      }
    }
    for (const std::uint32_t index : fresh_) {
      const std::uint32_t following = facet_from_[facets_[index].corners[1]];
      facets_[index].neighbours[1] = following;
      facets_[following].neighbours[2] = index;
    }
    for (const std::uint32_t index : visible_) {
      for (std::uint32_t point = facets_[index].first; point != no_index;) {
        const std::uint32_t moved = std::exchange(point, next_[point]);
        if (moved != apex) assign(moved);
      }
      unused_.push_back(index);
    }
  }

  std::span<const Point> points_;
  Vector<std::uint32_t> next_;        // The following point of the same facet.
  Vector<std::uint32_t> facet_from_;  // The fresh facet whose rim edge starts at each point.
  Vector<Facet> facets_;
  Vector<std::uint32_t> waiting_, fresh_, visible_, unused_;
};

}  // namespace

Mesh hull_mesh(std::span<const Point> points, Job& job) {
  const Quickhull hull(points, job);
  Mesh mesh = hull.mesh();
  const Vector<Point> extreme = hull.extreme_points();
  return extreme.size() == mesh.vertices.size() ? mesh : Quickhull(extreme, job).mesh();
}

Vector<Point> hull_outline(Vector<Point> points) {
  for (Point& p : points) p[2] = 0;
  std::ranges::sort(points);
  Vector<Point> outline;
  for (int half = 0; half < 2 && !points.empty(); ++half) {
    const std::size_t start = outline.size();
    for (const Point& p : points) {
      while (outline.size() >= start + 2 &&
             orient2d(outline[outline.size() - 2], outline.back(), p, 2) <= 0) {
        outline.pop_back();
      }
      outline.push_back(p);
    }
    outline.pop_back();
    std::ranges::reverse(points);
  }
  return outline;
}

}  // namespace cleave
