// Solid::classify() and Solid::raycast().
#include "bsp/soup.hpp"
#include "cleave/error.hpp"
#include "query/query_tree.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

Point checked(const Vec3& v, const char* name) {
  if (!in_range(to_point(v))) {
    throw Error(ErrorCode::invalid_argument,
                std::string(name) + " has a coordinate that is NaN, infinite or beyond 1e300",
                {.point = v});
  }
  return to_point(v);
}

void check(const Ray& ray) {
  checked(ray.origin, "a ray's origin");
  if (checked(ray.direction, "a ray's direction") == Point{}) {
    throw Error(ErrorCode::invalid_argument, "a ray's direction is zero", {.point = ray.origin});
  }
}

// Null if the solid has faces without end.
const QueryTree* index_of(const Solid& solid, Job* job = nullptr) {
  const SolidAccess::Root& root = SolidAccess::root(solid);
  if (const QueryTree* known = root.index.load(std::memory_order_acquire)) return known;
  const Tree* const tree = root.tree(job);
  if (tree == nullptr) return nullptr;
  std::shared_ptr<const QueryTree> made = std::make_shared<QueryTree>(*tree);
  const QueryTree* known = nullptr;
  if (!root.index.compare_exchange_strong(known, made.get())) return known;
  return (root.index_owner = std::move(made)).get();
}

// The box holds each point at which the ray can meet the solid. The tree's faces beyond it are not
// the solid's.
std::optional<RayHit> cast_at_recipe(const Recipe& recipe, const Point& origin,
                                     const Point& direction) {
  Box box = recipe.operand_bounds();
  box.include(origin);
  for (const Plane* plane : recipe.planes()) {
    const int slope = slope_of(*plane, direction);
    if (slope == 0 || slope == side(Vertex::exact(origin), *plane)) continue;
    const Point point = line_crossing(origin, direction, *plane);
    if (max_norm(point) < coordinate_limit) box.include(point);
  }
  std::optional<RayHit> hit;
  Job::run({.threads = 1}, [&](Job& job) {
    hit = QueryTree(recipe.tree_within(box, job)).raycast(origin, direction);
  });
  return hit && overlap(box, {to_point(hit->point), to_point(hit->point)}) ? hit : std::nullopt;
}

}  // namespace

Location Solid::classify(const Vec3& point) const {
  if (const QueryTree* index = index_of(*this)) return index->classify(checked(point, "a point"));
  return classify({&point, 1}, {.threads = 1})[0];
}

std::vector<Location> Solid::classify(std::span<const Vec3> points, const Context& context) const {
  if (points.empty()) return {};
  std::vector<Location> locations;
  Job::run(context, [&](Job& job) {
    for (const Vec3& point : points) {
      if (!in_range(to_point(point))) checked(point, "a point");
    }
    std::optional<QueryTree> local;
    const QueryTree* index = index_of(*this, &job);
    if (index == nullptr) {
      Box box = Box::nothing();
      for (const Vec3& point : points) box.include(to_point(point));
      index = &local.emplace(root_->recipe->tree_within(box, job));
    }
    locations.resize(points.size());
    index->classify(points, locations, job);
  });
  return locations;
}

std::optional<RayHit> Solid::raycast(const Ray& ray) const {
  check(ray);
  const Point origin = to_point(ray.origin), direction = to_point(ray.direction);
  const QueryTree* const index = index_of(*this);
  return index != nullptr ? index->raycast(origin, direction)
                          : cast_at_recipe(*root_->recipe, origin, direction);
}

std::vector<std::optional<RayHit>> Solid::raycast(std::span<const Ray> rays,
                                                  const Context& context) const {
  std::vector<std::optional<RayHit>> hits;
  Job::run(context, [&](Job& job) {
    for (const Ray& ray : rays) check(ray);
    if (!rays.empty()) index_of(*this, &job);
    hits.resize(rays.size());
    job.for_chunks(rays.size(), probes_per_task, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        job.checkpoint();
        hits[i] = raycast(rays[i]);
      }
      job.advance(static_cast<double>(end - begin) / static_cast<double>(rays.size()));
    });
  });
  return hits;
}

}  // namespace cleave
