// A point is looked up in the voxel map, if there is one yet. If that cannot tell, the point goes
// down the walls to a short list, and counts the faces between itself and the cell's low corner.
// The first few batches are swept instead, since most of a tree's cost is in growing it.
#include "bsp/winding.hpp"
#include "query/point_sweep.hpp"
#include "query/query_tree.hpp"

namespace cleave {
namespace {

// How much the face changes the winding number along the segment, if doubles can tell and the two
// do not just touch.
std::optional<int> change_filtered(Face face, const PointEstimate& from, const PointEstimate& to) {
  Triple<PointEstimate> first;
  PointEstimate last = {};
  std::size_t count = 0;
  int turns = 0;
  const auto add_edge = [&](const PointEstimate& a, const PointEstimate& b) {
    turns |= 1 << (1 + handedness_filtered(a, b, from, to));
  };
  face.for_each_corner([&](const PointEstimate& corner) {
    if (count > 0) add_edge(last, corner);
    if (count < 3) first[count++] = corner;
    last = corner;
  });
  add_edge(last, first[0]);
  if ((turns & 0b101) == 0b101) return 0;
  const int before = handedness_filtered(first[0], first[1], first[2], from);
  const int after = handedness_filtered(first[0], first[1], first[2], to);
  if (before * after > 0) return 0;
  if (before * after == 0 || (turns & 0b010) != 0) return std::nullopt;
  return before * face.orientation();
}

Location classify_exactly(const Tree& tree, const Box& cell, const Point& point) {
  const Vertex vertex = Vertex::exact(point);
  for (const Face face : tree.node()->faces()) {
    if (!overlap(face.box(), {point, point})) continue;
    const FacePolygon polygon(face);
    if (covers(polygon, vertex) && side(vertex, *polygon.support) == 0) return Location::boundary;
  }
  return winding_at(tree, cell, vertex) > 0 ? Location::inside : Location::outside;
}

}  // namespace

bool covers(const Polygon& polygon, const Vertex& point) {
  const int axis = polygon.support->dominant_axis(), sign = polygon.support->normal_sign(axis);
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (turn(polygon[i], polygon[polygon.after(i)], point, axis) == -sign) return false;
  }
  return true;
}

// The cell is convex, so the segment meets no face that is not listed. A point that is moved into
// the room passes no face on its way. Certain signs are not changed by the shift of the corner.
std::optional<Location> QueryTree::classify_filtered(const Leaf& leaf, const Point& point) {
  const PointEstimate corner = {leaf.room.low, 0};
  PointEstimate end = {};
  for (int k = 0; k < 3; ++k) end.at[k] = std::clamp(point[k], corner.at[k], leaf.room.high[k]);
  if (end.at == corner.at) return std::nullopt;
  int winding = leaf.winding;
  bool certain = true;
  leaf.sieve.for_each_candidate(RayShear(end.at, corner.at - end.at), [&](Face face) {
    const std::optional<int> change = change_filtered(face, corner, end);
    certain &= change.has_value();
    winding += change.value_or(0);
  });
  if (!certain) return std::nullopt;
  return winding > 0 ? Location::inside : Location::outside;
}

Location QueryTree::classify_by_walls(const Point& point) const {
  std::uintptr_t bits = enter(root_);
  while ((bits & tags) == 0) {
    Fork& fork = pointee<Fork>(bits);
    int side = width;
    while (side >= width) {
      const Fork::Branch& branch = fork.branches[side - width];
      side = branch.sides[point[branch.axis] > branch.value ? 1 : 0];
    }
    bits = enter(fork.parts[side]);
  }
  if ((bits & tags) != leaf_tag) return bits == inside ? Location::inside : Location::outside;
  const Leaf& leaf = pointee<Leaf>(bits);
  const std::optional<Location> location = classify_filtered(leaf, point);
  return location ? *location : classify_exactly(leaf.bud->tree, leaf.bud->cell, point);
}

// A tree pays for itself only after a few batches, or after several points for each face.
Vector<Location> QueryTree::classify_unmapped(std::span<const Point> points, Job& job,
                                              double share) const {
  constexpr std::size_t fewest_points = 8, most_points_per_face = 4, most_sweeps = 6;
  const bool sweeps = points.size() >= fewest_points &&
                      points.size() <= most_points_per_face * tree_.count() &&
                      sweeps_++ < most_sweeps;
  Vector<Location> locations = sweeps ? sweep_points(tree_, points, job)
                                      : Vector<Location>(points.size(), Location::boundary);
  job.for_chunks(points.size(), probes_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (locations[i] == Location::boundary) locations[i] = classify_by_walls(points[i]);
    }
    job.advance(share * static_cast<double>(end - begin) / static_cast<double>(points.size()));
  });
  return locations;
}

// Null until enough points have been asked about. Other threads do without while one makes it.
const VoxelMap* QueryTree::map_for(std::size_t points, Job& job) const {
  if (const VoxelMap* const known = voxels_.load(std::memory_order_acquire)) return known;
  const std::size_t asked = points_asked_ += points;
  if (asked < VoxelMap::points_to_pay(tree_) || mapping_.exchange(true)) return nullptr;
  const auto locate = [&](std::span<const Point> seeds) {
    return classify_unmapped(seeds, job, 0);
  };
  try {
    voxels_.store(&voxel_store_.emplace(tree_, locate, job), std::memory_order_release);
  } catch (...) {
    mapping_ = false;
    throw;
  }
  return &*voxel_store_;
}

Location QueryTree::classify(const Point& point) const {
  if (const VoxelMap* const voxels = voxels_.load(std::memory_order_acquire)) {
    const Location location = voxels->at(point);
    if (location != Location::boundary) return location;
  } else if (++points_asked_ == VoxelMap::points_to_pay(tree_)) {
    Job::run({.threads = 1}, [&](Job& job) { map_for(0, job); });
  }
  return classify_by_walls(point);
}

// Rounds bound the memory.
void QueryTree::classify(std::span<const Vec3> points, std::span<Location> locations,
                         Job& job) const {
  const VoxelMap* const voxels = map_for(points.size(), job);
  const std::size_t round = std::max<std::size_t>(1 << 20, 8 * tree_.count());
  for (std::size_t first = 0; first < points.size(); first += round) {
    const std::size_t count = std::min(round, points.size() - first);
    const double share = static_cast<double>(count) / static_cast<double>(points.size());
    // A pass of its own has no branch, so many look-ups wait for memory at once.
    job.for_chunks(count, 16 * probes_per_task, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = first + begin; i < first + end; ++i) {
        locations[i] = voxels != nullptr ? voxels->at(to_point(points[i])) : Location::boundary;
      }
    });
    job.advance(0.3 * share);
    const std::span<Location> own = locations.subspan(first, count);
    Vector<Point> open;
    Vector<Location*> answers;
    open.reserve(std::ranges::count(own, Location::boundary));
    answers.reserve(open.capacity());
    for (Location& location : own) {
      if (location != Location::boundary) continue;
      open.push_back(to_point(points[&location - locations.data()]));
      answers.push_back(&location);
    }
    const Vector<Location> found = classify_unmapped(open, job, 0.7 * share);
    for (std::size_t i = 0; i < found.size(); ++i) *answers[i] = found[i];
  }
}

}  // namespace cleave
