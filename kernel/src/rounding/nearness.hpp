// What is too near for a precision to keep apart. These measures only steer the mending.
#pragma once

#include "mesh/box_tree.hpp"
#include "mesh/edge.hpp"
#include "mesh/faces.hpp"
#include "rounding/grid.hpp"

namespace cleave {

// A distance along any axis, which follows the spacing from place to place.
struct Reach {
  Precision precision;
  double spacings;
  double least = 0;

  [[nodiscard]] double in(const Box& box) const {
    return std::max(least, spacings * spacing_at(box, precision));
  }
};

// From the line through two points to a third, across the axis that the line follows most.
Point offset_from_line(const Point& from, const Point& to, const Point& point);

inline double gap_to_line(const Point& from, const Point& to, const Point& point) {
  return max_norm(offset_from_line(from, to, point));
}

// The gap from the longest side to the opposite corner.
double width_of(const Corners& p);

inline bool is_sliver(const Corners& p, const Reach& reach) {
  return !(width_of(p) > reach.in(box_around(p)));
}

// In rising order.
inline Vector<std::uint32_t> each_once(Vector<std::uint32_t> items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

// Some of the `points`, which it borrows.
class NearPoints {
 public:
  NearPoints(std::span<const Point> points, Vector<std::uint32_t> chosen, const Reach& reach,
             Job& job);

  // In rising order, each once.
  [[nodiscard]] std::span<const std::uint32_t> chosen() const { return chosen_; }

  // Calls `visit` with each that is within reach of `point`.
  void for_each_near(const Point& point, FunctionRef<void(std::uint32_t)> visit) const;

  // Of those within reach of the edge and between its ends, the one nearest its middle; or
  // no_index, in which case certainly none is on the edge.
  [[nodiscard]] std::uint32_t stop_for(const Edge& edge) const;

 private:
  std::span<const Point> points_;
  Vector<std::uint32_t> chosen_;
  Reach reach_;
  BoxTree tree_;
};

}  // namespace cleave
