// A region from outlines, and back to them; its measures and its transforms.
#include <string>

#include "bsp/measure.hpp"
#include "bsp/plane_images.hpp"
#include "cleave/error.hpp"
#include "query/tube.hpp"
#include "solid/access.hpp"

namespace cleave {

Region build_region(const Context& context, FunctionRef<Tree(Job&)> work) {
  Context own = context;
  own.full_tree = false;  // Face-plane trees need caps.
  Tree tube;
  Job::run(own, [&](Job& job) { tube = work(job); });
  return RegionAccess::region(std::move(tube));
}

Region Region::from_outlines(std::span<const Outline> outlines, FillRule rule,
                             const Context& context) {
  constexpr std::size_t most_points = 100'000'000;
  std::size_t points = 0;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    points += outlines[i].size();
    for (const Vec2& p : outlines[i]) {
      if (std::abs(p.x) < region_limit && std::abs(p.y) < region_limit) continue;
      throw Error(ErrorCode::invalid_argument,
                  "point " + std::to_string(&p - outlines[i].data()) + " of outline " +
                      std::to_string(i) + " has a coordinate that is NaN, infinite or beyond 1e299",
                  {.point = Vec3{p.x, p.y, 0}});
    }
  }
  if (points > most_points) {
    throw Error(ErrorCode::limit_exceeded, "the outlines have " + std::to_string(points) +
                                               " points, and the limit is " +
                                               std::to_string(most_points));
  }
  return build_region(context, [&](Job& job) { return fill_outlines(outlines, rule, job); });
}

Region Region::from_outline(const Outline& outline, FillRule rule, const Context& context) {
  return from_outlines({&outline, 1}, rule, context);
}

Region Region::transformed(const Affine2& map) const {
  const auto& [x, y] = map.rows;
  const Ref<Placement> placement =
      checked_placement({{{{x[0], x[1], 0, x[2]}, {y[0], y[1], 0, y[2]}, {0, 0, 1, 0}}}});
  if (is_empty() || map == Affine2{}) return *this;
  if (!stays_within(*placement, root_->tube.node()->bounds, region_limit)) {
    throw Error(ErrorCode::invalid_argument, "the transform takes the region beyond 1e299");
  }
  const Vector<Strip> strips = strips_of(root_->tube);
  Vector<const Plane*> planes;
  for (const Strip& strip : strips) {
    planes.insert(planes.end(), {strip.support, &strip.left.plane(), &strip.right.plane()});
  }
  const Vector<Ref<Plane>> images = transformed_planes(planes, *placement);
  const auto image = [&](Line line, std::size_t i) {
    return line.is_edge() ? Line::edge(*images[i], line.index()) : Line::cut(*images[i]);
  };
  FaceBatch sides;
  for (std::size_t i = 0; i < strips.size(); ++i) {
    add_side(Strip{images[3 * i].get(), image(strips[i].left, 3 * i + 1),
                   image(strips[i].right, 3 * i + 2),
                   strips[i].flipped != (placement->handedness() < 0)},
             sides);
  }
  return RegionAccess::region(sides.tree(tube_space));
}

Triangulation Region::triangulation(const Context& context) const {
  Triangulation result;
  Job::run(context, [&](Job& job) {
    if (is_empty()) return;
    result = triangulate_cap(cap_of(root_->tube, strips_of(root_->tube), job).faces(), job);
  });
  return result;
}

std::vector<PolygonWithHoles> Region::outlines(const Context& context) const {
  const Triangulation indexed = triangulation(context);
  std::vector<PolygonWithHoles> result;
  for (const auto& loops : indexed.polygons) {
    PolygonWithHoles& polygon = result.emplace_back();
    for (const auto& loop : loops) {
      Outline& outline = polygon.outer.empty() ? polygon.outer : polygon.holes.emplace_back();
      for (const std::uint32_t vertex : loop) outline.push_back(indexed.vertices[vertex]);
    }
  }
  return result;
}

double Region::area() const {
  if (is_empty()) return 0;
  const Vector<Strip> strips = strips_of(root_->tube);
  const Point origin = strips[0].corner(strips[0].left, tube_floor()).at;
  double twice = 0;
  for (const Strip& strip : strips) {
    const Point left = strip.corner(strip.left, tube_floor()).rounded();
    const Point right = strip.corner(strip.right, tube_floor()).rounded();
    twice += cross_along(left - origin, right - left, 2) * (strip.flipped ? -1 : 1);
  }
  return twice < 0 ? 0 : twice / 2;  // Rounding can outweigh all the area of a sliver.
}

Bounds2 Region::bounds() const {
  const auto [low, high] = rounded_bounds(RegionAccess::tube(*this));
  return {{low[0], low[1]}, {high[0], high[1]}};
}

}  // namespace cleave
