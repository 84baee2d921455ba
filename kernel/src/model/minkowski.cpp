// A Minkowski sum is the union, over each pair of convex pieces, of the hull of their corners'
// sums.
#include "cleave/convex_cells.hpp"
#include "cleave/error.hpp"
#include "cleave/modelling.hpp"
#include "model/hull.hpp"
#include "model/quickhull.hpp"
#include "model/shell.hpp"

namespace cleave {
namespace {

using Points = Vector<Point>;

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
  pieces.reserve(parts.triangles.size());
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

Solid minkowski_sum(const Solid& a, const Solid& b, const Context& context) {
  return Job::result_of(context, [&](Job& job) { return sum_of(a, b, solid_hull, job); });
}

Region minkowski_sum(const Region& a, const Region& b, const Context& context) {
  return Job::result_of(context, [&](Job& job) { return sum_of(a, b, region_hull, job); });
}

}  // namespace cleave
