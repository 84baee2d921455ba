// Ear clipping, in the projection along the axis that shows the polygon largest.
//
// Corners wait in a heap, best ear first. Clipping one changes only its two neighbours, so there
// are O(n) ear tests, and each searches a tree of the corners that are not convex. When a bad
// polygon has no ear, the least bad corner is clipped regardless.
#include "cleave/polygon.hpp"

#include <queue>
#include <tuple>

#include "geometry/orientation.hpp"
#include "mesh/box_tree.hpp"
#include "mesh/faces.hpp"

namespace cleave {
namespace {

// Lays the outline in the plane z = 0, counter-clockwise.
void flatten(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
             std::span<Point> outline) {
  double reach = underflow_error;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    outline[i] = to_point(vertices[corners[i]]);
    reach = std::max(reach, max_norm(outline[i] - outline[0]));
  }
  const auto spoke = [&](std::size_t i) { return scaled(outline[i] - outline[0], 1 / reach); };
  Point normal = {};
  for (std::size_t i = 2; i < outline.size(); ++i) normal = normal + cross(spoke(i - 1), spoke(i));
  const int axis = dominant_axis(normal);
  const double mirror = normal[axis] < 0 ? -1 : 1;
  for (Point& p : outline) p = {p[next_axis(axis)], mirror * p[last_axis(axis)], 0};
}

int turn(const Point& a, const Point& b, const Point& c) { return orient2d(a, b, c, 2); }

class EarClipper {
 public:
  explicit EarClipper(Vector<Point> outline)
      : outline_(std::move(outline)), links_(ring(outline_.size())), tree_(obstacle_boxes()) {}

  void clip(std::span<const std::uint32_t> corners, std::vector<Triangle>& out) {
    for (std::uint32_t corner = 0; corner < outline_.size(); ++corner) offer(corner);
    for (std::size_t left = outline_.size(); left > 2;) {
      Candidate best = heap_.top();
      heap_.pop();
      Link& link = links_[best.corner];
      if (link.clipped || best.version != link.version) continue;
      if (best.rank == Rank::convex && left > 3 && is_blocked(best.corner)) {
        best.rank = Rank::blocked;
        heap_.push(best);
        continue;
      }
      out.push_back({corners[link.before], corners[best.corner], corners[link.after]});
      link.clipped = true;
      links_[link.before].after = link.after;
      links_[link.after].before = link.before;
      offer(link.before);
      offer(link.after);
      --left;
    }
  }

 private:
  enum class Rank { repeated, convex, flat, blocked, reflex };

  struct Link {
    std::uint32_t before, after;
    std::uint32_t version = 0;
    bool clipped = false;
  };

  struct Candidate {
    Rank rank;
    double cost;
    std::uint32_t corner, version;

    bool operator>(const Candidate& other) const {
      return std::tie(rank, cost, corner) > std::tie(other.rank, other.cost, other.corner);
    }
  };

  static Vector<Link> ring(std::size_t size) {
    Vector<Link> links;
    links.reserve(size);
    for (std::size_t i = 0; i < size; ++i) {
      links.push_back({static_cast<std::uint32_t>((i + size - 1) % size),
                       static_cast<std::uint32_t>((i + 1) % size)});
    }
    return links;
  }

  [[nodiscard]] Triple<Point> ear(std::uint32_t corner) const {
    return {outline_[links_[corner].before], outline_[corner], outline_[links_[corner].after]};
  }

  Vector<Box> obstacle_boxes() {
    Vector<Box> boxes;
    for (std::uint32_t corner = 0; corner < outline_.size(); ++corner) {
      const auto [a, b, c] = ear(corner);
      if (turn(a, b, c) > 0) continue;
      obstacles_.push_back(corner);
      boxes.push_back({b, b});
    }
    return boxes;
  }

  // Short diagonals keep the searches small, and sharp corners keep slivers for last.
  void offer(std::uint32_t corner) {
    const auto [a, b, c] = ear(corner);
    const int side = turn(a, b, c);
    Rank rank = side > 0 ? Rank::convex : side == 0 ? Rank::flat : Rank::reflex;
    if (a == b || b == c || a == c) rank = Rank::repeated;
    const double flatness =
        sum_norm(b - a) * sum_norm(c - b) / std::abs(cross_along(b - a, c - b, 2));
    const double cost = dot(c - a, c - a) * flatness;
    heap_.push({rank, std::isnan(cost) ? infinity : cost, corner, ++links_[corner].version});
  }

  [[nodiscard]] bool is_blocked(std::uint32_t corner) const {
    const Triple<Point> points = ear(corner);
    const Box bounds = box_around(points);
    const auto meets_ear = [&](const Box& box) {
      if (!boxes_meet(box, bounds)) return false;
      for (int k = 0; k < 3; ++k) {
        const Point &from = points[k], &to = points[next_axis(k)];
        const Point leftmost = {to[1] > from[1] ? box.low[0] : box.high[0],
                                to[0] > from[0] ? box.high[1] : box.low[1], 0};
        if (turn(from, to, leftmost) < 0) return false;
      }
      return true;
    };
    return tree_.any(meets_ear, [&](std::uint32_t item) {
      const std::uint32_t other = obstacles_[item];
      return !links_[other].clipped && std::ranges::count(points, outline_[other]) == 0;
    });
  }

  Vector<Point> outline_;
  Vector<Link> links_;
  Vector<std::uint32_t> obstacles_;
  BoxTree tree_;
  std::priority_queue<Candidate, Vector<Candidate>, std::greater<>> heap_;
};

void append_fan(std::span<const std::uint32_t> corners, std::vector<Triangle>& out) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    out.push_back({corners[0], corners[i - 1], corners[i]});
  }
}

void append_quad(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                 std::vector<Triangle>& out) {
  std::array<Point, 4> p;
  flatten(vertices, corners, p);
  const bool other_diagonal = (turn(p[0], p[1], p[2]) <= 0 || turn(p[0], p[2], p[3]) <= 0) &&
                              turn(p[1], p[2], p[3]) > 0 && turn(p[1], p[3], p[0]) > 0;
  if (!other_diagonal) return append_fan(corners, out);
  append_fan(std::array{corners[1], corners[2], corners[3], corners[0]}, out);
}

}  // namespace

void triangulate_polygon(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                         std::vector<Triangle>& out) {
  const auto is_usable = [&](std::uint32_t corner) {
    return corner < vertices.size() && sum_norm(to_point(vertices[corner])) < 3 * coordinate_limit;
  };
  if (corners.size() < 4 || !std::ranges::all_of(corners, is_usable)) {
    return append_fan(corners, out);
  }
  if (corners.size() == 4) return append_quad(vertices, corners, out);
  Vector<Point> outline(corners.size());
  flatten(vertices, corners, outline);
  EarClipper(std::move(outline)).clip(corners, out);
}

}  // namespace cleave
