// Most vertices are an input edge met by a plane. Their input points are gathered into columns,
// over which the compiler runs the arithmetic of balls several at a time.
#include "geometry/round_all.hpp"

#include "exact/rounding.hpp"
#include "geometry/homogeneous.hpp"

namespace cleave {
namespace {

class CrossingBatch {
 public:
  static bool takes(const Vertex& vertex) {
    return vertex.kind == Vertex::Kind::edge_plane && vertex.planes[0]->placement() == nullptr &&
           vertex.planes[1]->placement() == nullptr;
  }

  void add(const Vertex& vertex, Point& rounded) {
    const auto &edge = vertex.planes[0]->points(), &plane = vertex.planes[1]->points();
    const auto index = static_cast<int>(vertex.index);
    const std::array points = {&edge[index], &edge[next_axis(index)], plane.data(), &plane[1],
                               &plane[2]};
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (int k = 0; k < 3; ++k) inputs_[i][k][count_] = (*points[i])[k];
    }
    requests_[count_++] = {&vertex, &rounded};
    if (count_ == width) flush();
  }

  void flush() {
    if (count_ == 0) return;
    const Triple<Column> nearest = run_wide([&] {
      Triple<Column> values;  // NaN where a ball cannot tell.
      for (std::size_t lane = 0; lane < width; ++lane) {
        const auto point = [&](int i) {
          return lift<Ball>({inputs_[i][0][lane], inputs_[i][1][lane], inputs_[i][2][lane]});
        };
        const auto [x, y, z] = cartesian(line_meets_plane(
            point(0), point(1), Plane::Equation<Ball>::through(point(2), point(3), point(4))));
        const auto value = [](const Ball& ball) {
          return ball.rounds_to_high() ? ball.high : std::numeric_limits<double>::quiet_NaN();
        };
        values[0][lane] = value(x);
        values[1][lane] = value(y);
        values[2][lane] = value(z);
      }
      return values;
    });
    for (std::size_t lane = 0; lane < count_; ++lane) {
      const auto [vertex, rounded] = requests_[lane];
      Point point;
      for (int k = 0; k < 3; ++k)
        point[k] = vertex->is_exact_along(k) ? vertex->at[k] : nearest[k][lane];
      *rounded = std::isnan(sum_norm(point)) ? vertex->rounded() : point;
    }
    count_ = 0;
  }

 private:
  static constexpr std::size_t width = 8;
  using Column = std::array<double, width>;
  struct Request {
    const Vertex* vertex;
    Point* rounded;
  };

  std::array<Triple<Column>, 5> inputs_ = {};  // The ends of the edge, then the plane's points.
  std::array<Request, width> requests_;
  std::size_t count_ = 0;
};

// The vertices of a large face come from all over memory.
[[gnu::always_inline]] inline void fetch_ahead(std::span<const Vertex* const> rest) {
  constexpr std::size_t lead = 8;
  if (rest.size() <= 2 * lead) return;
  __builtin_prefetch(&rest[2 * lead]->at);
  __builtin_prefetch(&rest[2 * lead]->kind);
  for (const Plane* plane : std::span(rest[lead]->planes).first<2>()) {
    if (plane == nullptr) return;
    __builtin_prefetch(plane->points().data());
    __builtin_prefetch(&plane->origin());
  }
}

}  // namespace

void round_all(std::span<const Vertex* const> vertices, Point* rounded) {
  CrossingBatch batch;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    fetch_ahead(vertices.subspan(i));
    if (CrossingBatch::takes(*vertices[i])) {
      batch.add(*vertices[i], rounded[i]);
    } else {
      rounded[i] = vertices[i]->rounded();
    }
  }
  batch.flush();
}

}  // namespace cleave
