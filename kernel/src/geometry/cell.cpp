#include "geometry/cell.hpp"

namespace cleave {
namespace {

// turn(a, b, point + E). It is 0 only if the edge is parallel to the axis.
int shifted_turn(const Vertex& a, const Vertex& b, const Vertex& point, int axis) {
  if (const int sign = turn(a, b, point, axis); sign != 0) return sign;
  const int u = next_axis(axis), v = last_axis(axis);
  const int by_u = compare(a, b, v), by_v = compare(b, a, u);
  return by_u != 0 && (u < v || by_v == 0) ? by_u : by_v;
}

// Whether a wall of `cell` has all of the polygon beyond it.
bool wall_separates(const Polygon& polygon, const Box& box, const Box& cell) {
  for (int k = 0; k < 3; ++k) {
    const auto above = [&](double value) {
      return [=](const Corner& corner) { return compare(*corner.vertex, k, value) > 0; };
    };
    if ((box.low[k] <= cell.low[k] && std::ranges::none_of(polygon.corners, above(cell.low[k]))) ||
        (box.high[k] > cell.high[k] && std::ranges::all_of(polygon.corners, above(cell.high[k])))) {
      return true;
    }
  }
  return false;
}

}  // namespace

// By separating planes: the walls, the polygon's own, and those through an edge along an axis.
bool meets(const Polygon& polygon, const Box& box, const Box& cell) {
  for (const Corner& corner : polygon.corners) {
    if (holds(cell, corner.vertex->PointEstimate::box())) return true;
  }
  if (wall_separates(polygon, box, cell)) return false;
  // This part of the cell is finite, and meets the polygon just as the cell does.
  const Box near = cell.clipped_to(padded(box));
  const Plane& plane = *polygon.support;
  const Triple<int> normal = {plane.normal_sign(0), plane.normal_sign(1), plane.normal_sign(2)};
  Vertex foremost = Vertex::exact(near.high), hindmost = Vertex::exact(near.low);
  for (int k = 0; k < 3; ++k) {
    if (normal[k] < 0) std::swap(foremost.at[k], hindmost.at[k]);
  }
  if (shifted_side(foremost, plane) < 0 || shifted_side(hindmost, plane) > 0) return false;

  for (int axis = 0; axis < 3; ++axis) {
    const int u = next_axis(axis), v = last_axis(axis);
    const auto within = [&](int k) {
      return cell.low[k] < box.low[k] && box.high[k] <= cell.high[k];
    };
    // An edge can cut off only a corner of the cell's shadow, and only one that is in the box.
    if (normal[axis] == 0 || within(u) || within(v)) continue;
    Vertex innermost = hindmost;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vertex &a = polygon[i], &b = polygon[polygon.after(i)];
      innermost.at[u] = compare(a, b, v) * normal[axis] > 0 ? near.high[u] : near.low[u];
      innermost.at[v] = compare(b, a, u) * normal[axis] > 0 ? near.high[v] : near.low[v];
      if (shifted_turn(a, b, innermost, axis) == -normal[axis]) return false;
    }
  }
  return true;
}

int shifted_side(const Vertex& point, const Plane& plane) {
  int sign = side(point, plane);
  for (int axis = 0; sign == 0 && axis < 3; ++axis) sign = plane.normal_sign(axis);
  return sign;
}

int pierces(const Polygon& polygon, const Vertex& point, int axis) {
  const int sign = polygon.support->normal_sign(axis);
  for (std::size_t i = 0; sign != 0 && i < polygon.size(); ++i) {
    if (shifted_turn(polygon[i], polygon[polygon.after(i)], point, axis) != sign) return 0;
  }
  return sign;
}

}  // namespace cleave
