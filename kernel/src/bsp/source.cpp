#include "bsp/source.hpp"

namespace cleave {
namespace {

std::size_t bytes_for(std::size_t triangles) {
  return sizeof(Source) + triangles * sizeof(SourceTriangle);
}

}  // namespace

Source::Source(Points points, Vector<Point> placed, double error, std::size_t triangles,
               const Placement* placement)
    : positions_(placement != nullptr ? placed.data() : points->data()),
      error_(error),
      points_(std::move(points)),
      placed_(std::move(placed)),
      placement_(Ref<Placement>::share(placement)),
      triangle_count_(triangles),
      first_id_(new_plane_ids(triangles)) {}

Source* Source::create(Points points, std::size_t triangles, const Placement* placement) {
  Vector<Point> placed(placement != nullptr ? points->size() : 0);
  double error = 0;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    const PointEstimate estimate = placement->estimate((*points)[i]);
    placed[i] = estimate.at;
    error = std::max(error, estimate.error);
  }
  return ::new (allocate(bytes_for(triangles)))
      Source(std::move(points), std::move(placed), error, triangles, placement);
}

void Source::destroy(const Source* source) {
  const std::size_t bytes = bytes_for(source->triangle_count_);
  source->~Source();
  deallocate(const_cast<Source*>(source), bytes);
}

}  // namespace cleave
