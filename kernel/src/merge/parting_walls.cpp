#include "merge/parting_walls.hpp"

namespace cleave {
namespace {

// Keeps a tree's outermost vertices off a wall along its bounds.
constexpr double margin = 0.0031;

// About the box of the part of `face` that lies in `box`.
Box box_of_part(Face face, const Box& box) {
  constexpr std::size_t most_corners = 16;
  using Outline = std::array<Point, most_corners>;
  Outline outline;
  std::size_t count = 0;
  face.for_each_corner(
      [&](const PointEstimate& corner) { outline[count++ % most_corners] = corner.at; });
  const Box whole = face.box();
  for (int side = 0; side < 6; ++side) {
    const int axis = side % 3;
    const auto depth = [&](const Point& p) {
      return side < 3 ? p[axis] - box.low[axis] : box.high[axis] - p[axis];
    };
    if (depth(whole.low) >= 0 && depth(whole.high) >= 0) continue;
    if (2 * count > most_corners) return whole.clipped_to(box);
    const Outline before = outline;
    const std::size_t size = std::exchange(count, 0);
    for (std::size_t from = size - 1, to = 0; to < size; from = to++) {
      const double start = depth(before[from]), end = depth(before[to]);
      if ((start < 0) != (end < 0))
        outline[count++] = before[from] + scaled(before[to] - before[from], start / (start - end));
      if (end >= 0) outline[count++] = before[to];
    }
  }
  if (count > most_corners) return whole;
  Box part = Box::nothing();
  for (const Point& corner : std::span(outline).first(count)) part.include(corner);
  return part;
}

}  // namespace

std::optional<Wall> wall_between(const Box& a, const Box& b) {
  for (int axis = 0; axis < 3; ++axis) {
    const double below = std::min(a.high[axis], b.high[axis]);
    const double above = std::max(a.low[axis], b.low[axis]);
    if (below >= above) continue;
    const double middle = 0.5 * (below + above);
    return Wall{axis, middle < above ? middle : below};
  }
  return std::nullopt;
}

std::optional<Wall> trimming_wall(const std::array<Tree, 2>& trees, double worthwhile) {
  std::optional<Wall> best;
  double most_saved = worthwhile * static_cast<double>(trees[0].count() + trees[1].count());
  for (int operand = 0; operand < 2; ++operand) {
    const Box &own = trees[operand].node()->bounds, &other = trees[1 - operand].node()->bounds;
    for (int axis = 0; axis < 3; ++axis) {
      const double density =
          static_cast<double>(trees[operand].count()) / (own.high[axis] - own.low[axis]);
      const double below = other.low[axis] - own.low[axis],
                   above = own.high[axis] - other.high[axis];
      const double saved = density * std::max(below, above);
      if (!(saved > most_saved)) continue;
      const Wall wall = {axis, below > above ? other.low[axis] - margin * below
                                             : other.high[axis] + margin * above};
      if (wall.value == other.low[axis] || !wall.divides(own)) continue;
      best = wall;
      most_saved = saved;
    }
  }
  return best;
}

std::optional<Wall> wall_beside_few(const Node& many, const Node& few) {
  constexpr std::size_t samples = 8, enough = 5;
  Box reach = Box::nothing();
  for (const Face face : few.faces()) reach.include(box_of_part(face, few.bounds));
  std::array<Box, samples> boxes;
  for (std::size_t i = 0; i < samples; ++i)
    boxes[i] = many.faces()[(2 * i + 1) * many.count / (2 * samples)].box();
  std::optional<Wall> best;
  std::size_t most = enough - 1;
  for (int side = 0; side < 6; ++side) {
    const int axis = side % 3;
    const double edge = side < 3 ? reach.low[axis] : reach.high[axis];
    std::size_t beyond = 0;
    double nearest = infinity;
    for (const Box& box : boxes) {
      const double gap = side < 3 ? edge - box.high[axis] : box.low[axis] - edge;
      beyond += gap > 0 ? 1 : 0;
      nearest = gap > 0 ? std::min(nearest, gap) : nearest;
    }
    const Wall wall = {axis, edge + (side < 3 ? -margin : margin) * nearest};
    if (beyond <= most || !wall.divides(many.bounds)) continue;
    best = wall;
    most = beyond;
  }
  return best;
}

}  // namespace cleave
