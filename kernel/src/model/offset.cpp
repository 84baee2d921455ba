// An offset is drawn as outlines, which may cross, and filled where they wind positively (Chen and
// McMains, 2005).
#include <numbers>

#include "cleave/modelling.hpp"
#include "geometry/orientation.hpp"
#include "model/angle.hpp"
#include "model/shell.hpp"
#include "runtime/job.hpp"

namespace cleave {
namespace {

Point in_space(const Vec2& p) { return {p.x, p.y, 0}; }

// Each edge is moved along its normal. Where two move apart a join fills the gap; where they
// overlap the outline goes back through the corner. It then winds once around each strip that an
// edge has swept, on top of the region's own winding.
class OffsetOutline {
 public:
  OffsetOutline(double distance, const OffsetOptions& options)
      : distance_(distance), options_(options) {}

  Outline of(const Outline& loop) {
    for (std::size_t i = 0, size = loop.size(); i < size; ++i) {
      add_corner(in_space(loop[(i + size - 1) % size]), in_space(loop[i]),
                 in_space(loop[(i + 1) % size]));
    }
    return std::exchange(outline_, {});
  }

 private:
  static Point normal_of(const Point& along) {
    const double length = std::hypot(along[0], along[1]);
    return {along[1] / length, -along[0] / length, 0};
  }

  static Point turned(const Point& p, double cos, double sin) {
    return {cos * p[0] - sin * p[1], sin * p[0] + cos * p[1], 0};
  }

  void add(const Point& p) {
    outline_.push_back({p[0], p[1]});
    require_triangles(static_cast<double>(++count_), "the offset");
  }

  void add_corner(const Point& before, const Point& corner, const Point& after) {
    const Point in = normal_of(corner - before), out = normal_of(after - corner);
    const auto moved = [&](const Point& direction) {
      return corner + scaled(direction, distance_);
    };
    const double cos = dot(in, out), way = sign_of(distance_);
    // At a slight bend it is the rounded ends that decide, or they could leave a crack.
    const bool opens = cos < 0 ? orient2d(before, corner, after, 2) * way >= 0
                               : orient2d(corner, moved(in), moved(out), 2) * way > 0;
    const double angle = std::atan2(std::abs(cross_along(in, out, 2)), cos);
    if (!opens) {
      for (const Point& p : {moved(in), corner, moved(out)}) add(p);
    } else if (options_.join == OffsetJoin::round) {
      // Whole steps from the first edge, with a last one of a half to one and a half.
      const double steps = angle / (2 * std::numbers::pi) * options_.segments;
      for (int step = 0; step == 0 || step + 0.500001 < steps; ++step) {
        const CosSin turn = cos_sin_fraction(step, options_.segments);
        add(moved(turned(in, turn.cos, way * turn.sin)));
      }
      add(moved(out));
    } else if (options_.join == OffsetJoin::sharp && 1 + cos >= 2e-12) {
      add(moved(scaled(in + out, 1 / (1 + cos))));
    } else {
      const double reach = way * std::tan(angle / 4);
      add(moved(turned(in, 1, reach)));
      add(moved(turned(out, 1, -reach)));
    }
  }

  double distance_;
  OffsetOptions options_;
  Outline outline_;
  std::size_t count_ = 0;
};

}  // namespace

Region offset(const Region& region, double distance, const OffsetOptions& options,
              const Context& context) {
  require_length(std::abs(distance), "the size of the distance");
  require_segments(options.segments, 3, "the number of segments");
  if (distance == 0) return region;
  OffsetOutline maker(distance, options);
  std::vector<Outline> outlines;
  const auto add = [&](Outline& loop) {
    // Rounding may have made neighbours equal.
    loop.erase(std::unique(loop.begin(), loop.end()), loop.end());
    if (loop.size() > 1 && loop.front() == loop.back()) loop.pop_back();
    if (loop.size() > 2) outlines.push_back(maker.of(loop));
  };
  for (auto& [outer, holes] : region.outlines(inner_context(context))) {
    add(outer);
    std::ranges::for_each(holes, add);
  }
  return Region::from_outlines(outlines, FillRule::positive, context);
}

}  // namespace cleave
