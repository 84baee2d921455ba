#include "rounding/nearness.hpp"

#include "exact/ball.hpp"
#include "geometry/orientation.hpp"

namespace cleave {
namespace {

Vector<Box> boxes_at(std::span<const Point> points, std::span<const std::uint32_t> chosen) {
  Vector<Box> boxes;
  for (const std::uint32_t i : chosen) boxes.push_back({points[i], points[i]});
  return boxes;
}

}  // namespace

Point offset_from_line(const Point& from, const Point& to, const Point& point) {
  const int axis = dominant_axis(to - from);
  const auto offset = [&]<class N>(const Triple<N>& along, const Triple<N>& out) {
    return out - scaled(along, out[axis] / along[axis]);
  };
  const Point rough = offset(to - from, point - from);
  if (max_norm(rough) > 0x1p-44 * max_norm(to - from)) return rough;
  // Doubles would err by as much as the gaps that matter.
  const Triple<Ball> start = lift<Ball>(from);
  const auto [x, y, z] = offset(lift<Ball>(to) - start, lift<Ball>(point) - start);
  return std::isfinite(x.high + y.high + z.high) ? Point{x.high, y.high, z.high} : rough;
}

double width_of(const Corners& p) {
  const int k =
      dominant_axis({max_norm(p[1] - p[0]), max_norm(p[2] - p[1]), max_norm(p[0] - p[2])});
  return gap_to_line(p[k], p[next_axis(k)], p[last_axis(k)]);
}

NearPoints::NearPoints(std::span<const Point> points, Vector<std::uint32_t> chosen,
                       const Reach& reach, Job& job)
    : points_(points),
      chosen_(each_once(std::move(chosen))),
      reach_(reach),
      tree_(boxes_at(points, chosen_), &job) {}

void NearPoints::for_each_near(const Point& point, FunctionRef<void(std::uint32_t)> visit) const {
  const Box box = {point, point};
  tree_.for_each_meeting(widened(box, reach_.in(box)),
                         [&](std::uint32_t item) { visit(chosen_[item]); });
}

std::uint32_t NearPoints::stop_for(const Edge& edge) const {
  // Both directions get the same answer.
  const Point &from = points_[std::min(edge[0], edge[1])],
              &to = points_[std::max(edge[0], edge[1])];
  const Box box = box_around(std::array{from, to});
  const double reach = reach_.in(box);
  const int axis = dominant_axis(to - from);
  std::uint32_t stop = no_index;
  double best = 0;
  tree_.for_each_meeting(widened(box, reach), [&](std::uint32_t item) {
    const Point& point = points_[chosen_[item]];
    const double to_nearer_end =
        std::min(point[axis] - box.low[axis], box.high[axis] - point[axis]);
    if (to_nearer_end <= best) return;
    if (gap_to_line(from, to, point) > reach && !collinear(from, to, point)) return;
    stop = chosen_[item];
    best = to_nearer_end;
  });
  return stop;
}

}  // namespace cleave
