#include <string>

#include "bsp/measure.hpp"
#include "cleave/error.hpp"
#include "merge/merge_all.hpp"
#include "query/tube.hpp"
#include "solid/access.hpp"
#include "solid/plane_access.hpp"

namespace cleave {
namespace {

Region build(const Context& context, FunctionRef<Tree(Job&)> work) {
  Context own = context;
  own.full_tree = false;  // Face-plane trees need caps.
  Tree tube;
  Job::run(own, [&](Job& job) { tube = work(job); });
  return RegionAccess::region(std::move(tube));
}

Region merged(const Region& a, const Region& b, Operation operation, const Context& context) {
  return build(context, [&](Job& job) {
    return merge(RegionAccess::tube(a), RegionAccess::tube(b), operation, job, 1, tube_space);
  });
}

Tree merged_tubes(std::span<const Region> regions, Operation operation, Job& job, double share) {
  Vector<Tree> tubes;
  tubes.reserve(regions.size());
  for (const Region& region : regions) tubes.push_back(RegionAccess::tube(region));
  return tubes.empty() ? Tree() : merge_all(std::move(tubes), operation, job, share, tube_space);
}

Region merged(std::span<const Region> regions, Operation operation, const Context& context) {
  return build(context, [&](Job& job) { return merged_tubes(regions, operation, job, 1); });
}

bool is_pinched(const Triangulation& cap) {
  std::size_t corners = 0;
  for (const auto& polygon : cap.polygons) {
    for (const auto& loop : polygon) corners += loop.size();
  }
  return corners > cap.vertices.size();
}

// Whole triangles merge and export fastest, so a prism is made of those where doubles can hold it.
Mesh prism_mesh(const Triangulation& cap, double bottom, double top) {
  Mesh mesh;
  const auto up = static_cast<std::uint32_t>(cap.vertices.size());
  for (const double z : {bottom, top}) {
    for (const auto& [x, y] : cap.vertices) mesh.vertices.push_back({x, y, z});
  }
  for (const auto& [a, b, c] : cap.triangles) {
    mesh.triangles.insert(mesh.triangles.end(), {{a, c, b}, {a + up, b + up, c + up}});
  }
  for (const auto& polygon : cap.polygons) {
    for (const auto& loop : polygon) {
      std::uint32_t a = loop.back();
      for (const std::uint32_t b : loop) {
        mesh.triangles.insert(mesh.triangles.end(), {{a, b, b + up}, {a, b + up, a + up}});
        a = b;
      }
    }
  }
  return mesh;
}

// Adds `piece` of the ceiling, moved to the plane `level`.
void add_moved(const Polygon& piece, const Plane& level, bool flipped, FaceBatch& faces) {
  Arena arena;
  const std::span corners(arena.array<Corner>(piece.size()), piece.size());
  for (std::size_t i = 0, before = piece.size() - 1; i < piece.size(); before = i++) {
    const Line line = piece.corners[i].line;
    corners[i] = {
        arena.copy(piece[i].is_exact()
                       ? piece[i].moved_to(2, level.offset())
                       : Vertex::crossing(level, line, piece.corners[before].line.plane())),
        line};
  }
  faces.add(Polygon{&level, corners}, flipped);
}

}  // namespace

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
  return build(context, [&](Job& job) { return fill_outlines(outlines, rule, job); });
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

Solid Region::prism(double bottom, double top, const Context& context) const {
  if (!(std::abs(bottom) < coordinate_limit && std::abs(top) < coordinate_limit)) {
    throw Error(ErrorCode::invalid_argument,
                "the prism has a height that is NaN, infinite or beyond 1e300");
  }
  if (is_empty() || bottom >= top) return {};
  Solid result;
  Job::run(context, [&](Job& job) {
    const Vector<Strip> strips = strips_of(root_->tube);
    const FaceBatch cap = cap_of(root_->tube, strips, job);
    const bool on_doubles = std::ranges::all_of(strips, [](const Strip& strip) {
      return strip.corner(strip.left, tube_floor()).is_exact() &&
             strip.corner(strip.right, tube_floor()).is_exact();
    });
    if (on_doubles) {
      if (const Triangulation flat = triangulate_cap(cap.faces(), job); !is_pinched(flat)) {
        result = Solid::from_mesh(prism_mesh(flat, bottom, top), {.assume_valid = true}, context);
        return;
      }
    }
    const Ref<Plane> floor = face_plane_across(2, bottom), ceiling = face_plane_across(2, top);
    FaceBatch faces;
    for (const Strip& strip : strips) add_side(strip, faces, *floor, *ceiling);
    for (const Face piece : cap.faces()) {
      job.checkpoint();
      add_moved(piece.fragment().polygon(), *floor, true, faces);
      add_moved(piece.fragment().polygon(), *ceiling, false, faces);
    }
    result = SolidAccess::solid(faces.tree(Box::everything()));
  });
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
  return twice / 2;
}

Bounds2 Region::bounds() const {
  const auto [low, high] = rounded_bounds(RegionAccess::tube(*this));
  return {{low[0], low[1]}, {high[0], high[1]}};
}

Region unite(const Region& a, const Region& b, const Context& context) {
  return merged(a, b, Operation::unite(), context);
}
Region unite(std::span<const Region> regions, const Context& context) {
  return merged(regions, Operation::unite(), context);
}

Region intersect(const Region& a, const Region& b, const Context& context) {
  return merged(a, b, Operation::intersect(), context);
}
Region intersect(std::span<const Region> regions, const Context& context) {
  return merged(regions, Operation::intersect(), context);
}

Region subtract(const Region& stock, const Region& tool, const Context& context) {
  return merged(stock, tool, Operation::subtract(), context);
}
Region subtract(const Region& stock, std::span<const Region> tools, const Context& context) {
  return build(context, [&](Job& job) {
    const Tree all = merged_tubes(tools, Operation::unite(), job, 0.6);
    return merge(RegionAccess::tube(stock), all, Operation::subtract(), job, 0.4, tube_space);
  });
}

Region symmetric_difference(const Region& a, const Region& b, const Context& context) {
  return merged(a, b, Operation::symmetric_difference(), context);
}
Region symmetric_difference(std::span<const Region> regions, const Context& context) {
  return merged(regions, Operation::symmetric_difference(), context);
}

bool same_set(const Region& a, const Region& b, const Context& context) {
  return symmetric_difference(a, b, context).is_empty();
}

}  // namespace cleave
