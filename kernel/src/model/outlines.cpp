// Regions that are made by drawing outlines, which may cross, and filling where they wind
// positively: offsets (Chen and McMains, 2005) and shadows.
#include <numbers>

#include "cleave/modelling.hpp"
#include "geometry/orientation.hpp"
#include "mesh/edge.hpp"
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

// The edges between the triangles that face up and the rest, sorted.
Vector<Edge> silhouette_of(const Mesh& mesh) {
  Vector<Edge> edges, reversed, rim;
  for (const Triangle& triangle : mesh.triangles) {
    const auto corner = [&](int i) { return to_point(mesh.vertices[triangle[i]]); };
    if (orient2d(corner(0), corner(1), corner(2), 2) <= 0) continue;
    for (int i = 0; i < 3; ++i) {
      edges.push_back({triangle[i], triangle[next_axis(i)]});
      reversed.push_back({triangle[next_axis(i)], triangle[i]});
    }
  }
  std::ranges::sort(edges);
  std::ranges::sort(reversed);
  std::ranges::set_difference(edges, reversed, std::back_inserter(rim));
  return rim;
}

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

Region projection(const Solid& solid, const Context& context) {
  const Mesh mesh = solid.to_mesh({}, inner_context(context));
  const Vector<Edge> rim = silhouette_of(mesh);
  // As many edges leave each vertex as reach it, so a walk can end only where it began.
  Vector<std::size_t> unused(mesh.vertices.size(), rim.size());
  for (std::size_t i = rim.size(); i-- > 0;) unused[rim[i][0]] = i;
  const auto has_way_out = [&](std::uint32_t at) {
    return unused[at] < rim.size() && rim[unused[at]][0] == at;
  };
  std::vector<Outline> outlines;
  for (std::uint32_t at = 0; at < mesh.vertices.size(); ++at) {
    if (has_way_out(at)) outlines.emplace_back();
    for (; has_way_out(at); at = rim[unused[at]++][1]) {
      outlines.back().push_back({mesh.vertices[at].x, mesh.vertices[at].y});
    }
  }
  return Region::from_outlines(outlines, FillRule::positive, context);
}

}  // namespace cleave
