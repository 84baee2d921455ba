// Convex hulls of shapes, and Minkowski sums, which are unions of hulls.
#include <unordered_map>

#include "cleave/convex_cells.hpp"
#include "cleave/error.hpp"
#include "cleave/modelling.hpp"
#include "geometry/orientation.hpp"
#include "model/quickhull.hpp"
#include "model/shell.hpp"
#include "query/tube.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

using Points = Vector<Point>;

void require_in_range(std::span<const Point> points) {
  for (const Point& p : points) {
    if (sum_norm(p) < infinity && max_norm(p) < region_limit) continue;
    throw Error(ErrorCode::invalid_argument,
                "a point of the hull has a coordinate that is NaN, infinite or beyond 1e299",
                {.point = to_vec3(p)});
  }
}

// Appends each corner at least once.
void add_corners(const Solid& solid, Points& points, Job& job) {
  if (!solid.is_bounded()) throw Error(ErrorCode::unbounded, "an unbounded solid has no hull");
  std::unordered_map<const Source*, std::vector<bool>> taken;
  const Source* source = nullptr;
  std::vector<bool>* marks = nullptr;
  for_each_face(SolidAccess::tree(solid), [&](Face face) {
    job.checkpoint();
    if (face.is_fragment()) {
      for (const Corner& corner : face.fragment().polygon().corners) {
        points.push_back(corner.vertex->rounded());
      }
      return;
    }
    if (source != &face.triangle().source()) {
      source = &face.triangle().source();
      marks = &taken.try_emplace(source, source->points()->size()).first->second;
    }
    for (const std::uint32_t vertex : face.triangle().corners) {
      if ((*marks)[vertex]) continue;
      (*marks)[vertex] = true;
      const Point& p = (*source->points())[vertex];
      points.push_back(source->placement() != nullptr ? source->placement()->rounded(p) : p);
    }
  });
}

Solid solid_hull(std::span<const Point> points, Job& job) {
  require_in_range(points);
  return Solid::from_mesh(hull_mesh(points, job), {.assume_valid = true},
                          inner_context(job.context()));
}

Region region_hull(Points points, Job& job) {
  require_in_range(points);
  Outline outline;
  for (const Point& p : hull_outline(std::move(points))) outline.push_back({p[0], p[1]});
  return Region::from_outline(outline, FillRule::even_odd, inner_context(job.context()));
}

Points points_of(std::span<const Vec3> vertices) {
  Points points(vertices.size());
  std::ranges::transform(vertices, points.begin(), to_point);
  return points;
}

Points points_of(std::span<const Vec2> vertices) {
  Points points(vertices.size());
  std::ranges::transform(vertices, points.begin(), [](Vec2 p) { return Point{p.x, p.y, 0}; });
  return points;
}

std::vector<Points> convex_pieces(const Solid& solid, Job& job) {
  std::vector<Points> pieces;
  for (const Mesh& cell : convex_cells(solid, inner_context(job.context()))) {
    pieces.push_back(points_of(cell.vertices));
  }
  return pieces;
}

std::vector<Points> convex_pieces(const Region& region, Job& job) {
  const Triangulation parts = region.triangulation(inner_context(job.context()));
  const Points all = points_of(parts.vertices);
  const bool is_convex = parts.polygons.size() == 1 && parts.polygons[0].size() == 1 &&
                         hull_outline(all).size() == all.size();
  if (is_convex) return {all};
  std::vector<Points> pieces;
  for (const auto& [a, b, c] : parts.triangles) pieces.push_back({all[a], all[b], all[c]});
  return pieces;
}

// Holds the extreme sums. Those that cannot be are dropped now and then, to bound the memory.
template <class Shape>
Points sums_of(const Points& a, const Points& b, Job& job) {
  Points sums;
  std::size_t room = 1 << 18;
  for (const Point& p : a) {
    for (const Point& q : b) sums.push_back(p + q);
    if (sums.size() < room) continue;
    job.checkpoint();
    if constexpr (std::is_same_v<Shape, Region>) {
      sums = hull_outline(std::move(sums));
    } else if (const Mesh hull = hull_mesh(sums, job); !hull.vertices.empty()) {
      sums = points_of(hull.vertices);
    }
    room = std::max(room, 8 * sums.size());
  }
  return sums;
}

double corner_count(const std::vector<Points>& pieces) {
  double count = 0;
  for (const Points& piece : pieces) count += static_cast<double>(piece.size());
  return count;
}

template <class Shape, class Hull>
Shape sum_of(const Shape& a, const Shape& b, const Hull& hull, Job& job) {
  if (a.is_empty() || b.is_empty()) return {};
  const std::vector<Points> first = convex_pieces(a, job), second = convex_pieces(b, job);
  if (corner_count(first) * corner_count(second) > max_minkowski_sums) {
    throw Error(ErrorCode::limit_exceeded, "the Minkowski sum is past the limit of " +
                                               std::to_string(max_minkowski_sums / 1'000'000) +
                                               " million pairs of corners");
  }
  std::vector<Shape> hulls(first.size() * second.size());
  job.for_chunks(hulls.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    hulls[i] = hull(sums_of<Shape>(first[i / second.size()], second[i % second.size()], job), job);
    job.advance(0.3 / static_cast<double>(hulls.size()));
  });
  return unite(std::span<const Shape>(hulls), inner_context(job.context()));
}

}  // namespace

Solid convex_hull(std::span<const Vec3> points, const Context& context) {
  return Job::result_of(context, [&](Job& job) { return solid_hull(points_of(points), job); });
}

Solid convex_hull(std::span<const Solid> solids, const Context& context) {
  return Job::result_of(context, [&](Job& job) {
    Points points;
    for (const Solid& solid : solids) add_corners(solid, points, job);
    return solid_hull(points, job);
  });
}

Region convex_hull(std::span<const Vec2> points, const Context& context) {
  return Job::result_of(context, [&](Job& job) { return region_hull(points_of(points), job); });
}

Region convex_hull(std::span<const Region> regions, const Context& context) {
  return Job::result_of(context, [&](Job& job) {
    Points points;
    for (const Region& region : regions) {
      for (const Strip& strip : strips_of(RegionAccess::tube(region))) {
        job.checkpoint();
        points.push_back(
            strip.corner(strip.flipped ? strip.right : strip.left, tube_floor()).rounded());
      }
    }
    return region_hull(std::move(points), job);
  });
}

Solid minkowski_sum(const Solid& a, const Solid& b, const Context& context) {
  return Job::result_of(context, [&](Job& job) { return sum_of(a, b, solid_hull, job); });
}

Region minkowski_sum(const Region& a, const Region& b, const Context& context) {
  return Job::result_of(context, [&](Job& job) { return sum_of(a, b, region_hull, job); });
}

}  // namespace cleave
