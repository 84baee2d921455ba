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

// The same planes as in meets(), about the centre of the cell's near part. No length below exceeds
// `size`, and none is off by more than `slack`, which also covers the roundings. A sum of four
// products of two lengths is then off by less than `doubt`.
int meets_filtered(std::span<const PointEstimate> corners, const Box& box, const Box& cell) {
  const Box near = cell.clipped_to(padded(box));
  const Point centre = near.centre(), half = scaled(near.size(), 0.5);
  const Point first = corners[0].at - centre;
  Point normal = {};
  double error = corners[0].error + corners[1].error;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal = normal + cross(corners[i - 1].at - corners[0].at, corners[i].at - corners[0].at);
    error += corners[i].error;
  }
  const double size = 2 * max_norm(box.size()) + 2 * max_norm(half) + 2 * error;
  const double slack = 2 * error + 0x1p-50 * (size + max_norm(centre));
  const double doubt = 8 * slack * (size + slack) + underflow_error;
  const double normal_doubt = doubt * static_cast<double>(corners.size());

  // How far the cell reaches past the nearest of the planes, in three different units.
  double past_wall = infinity, past_edge = infinity;
  for (int k = 0; k < 3; ++k) {
    past_wall = std::min(past_wall, std::min(box.high[k] - near.low[k], near.high[k] - box.low[k]));
  }
  const double past_plane = dot(absolute(normal), half) - std::abs(dot(normal, first));
  const PointEstimate* from = &corners.back();
  for (const PointEstimate& to : corners) {
    const Point along = to.at - from->at, reach = absolute(along);
    const Point turns = cross(to.at - centre, along);
    for (int axis = 0; axis < 3; ++axis) {
      const int u = next_axis(axis), v = last_axis(axis);
      const double past =
          std::copysign(1.0, normal[axis]) * turns[axis] + reach[u] * half[v] + reach[v] * half[u];
      const bool seen_end_on = reach[u] + reach[v] + to.error + from->error == 0;
      past_edge = std::min(past_edge, seen_end_on ? infinity : past);
    }
    from = &to;
  }
  // Where the normal's sign is in doubt, the polygon's shadow is no thicker than that doubt.
  const double edge_doubt = doubt + 2 * normal_doubt;
  const double plane_doubt = 8 * size * normal_doubt + underflow_error;
  if (!(plane_doubt < 1e290 && size < 1e90)) return 0;
  if (past_edge < -edge_doubt || past_plane < -plane_doubt) return -1;
  return past_edge > edge_doubt && past_plane > plane_doubt && past_wall > 2 * slack ? 1 : 0;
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
