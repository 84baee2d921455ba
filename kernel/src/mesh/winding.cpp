#include "mesh/winding.hpp"

#include "geometry/orientation.hpp"

namespace cleave {
namespace {

int side_of_edge(const Point& from, const Point& to, const Point& point) {
  if (const int side = orient2d(from, to, point, 0); side != 0) return side;
  return from[2] != to[2] ? sign_of(from[2] - to[2]) : sign_of(to[1] - from[1]);
}

}  // namespace

int ray_crossing(const Corners& triangle, const Point& point) {
  const auto& [a, b, c] = triangle;
  for (const int k : {1, 2}) {
    const bool above = a[k] > point[k];
    if ((b[k] > point[k]) == above && (c[k] > point[k]) == above) return 0;
  }
  const int facing = side_of_edge(a, b, point);
  if (side_of_edge(b, c, point) != facing || side_of_edge(c, a, point) != facing) return 0;
  return orient3d(a, b, c, point) == -facing ? facing : 0;
}

Point point_beside(const Corners& triangle, int side) {
  const Point middle = centroid_of(triangle);
  const double step =
      std::max(0x1p-30 * max_norm(box_around(triangle).size()), 0x1p-49 * max_norm(middle));
  return middle + scaled(unit_normal_of(triangle), side * step);
}

int WindingCounter::at(const Point& point) {
  constexpr std::size_t scans_worth_an_index = 48, least_to_index = 32;
  job_.checkpoint();
  if (++queries_ == scans_worth_an_index && members_.size() >= least_to_index) {
    Vector<Box> boxes;
    boxes.reserve(members_.size());
    for (const std::uint32_t face : members_) boxes.push_back(box_around(faces_[face]));
    tree_.emplace(std::move(boxes), &job_);
  }
  int winding = 0;
  const auto count = [&](std::size_t i) { winding += ray_crossing(faces_[members_[i]], point); };
  if (tree_) {
    tree_->for_each_meeting({point, {infinity, point[1], point[2]}}, count);
  } else {
    for (std::size_t i = 0; i < members_.size(); ++i) count(i);
  }
  return winding;
}

}  // namespace cleave
