#include "bsp/plane_images.hpp"

namespace cleave {

bool place_exactly(const Placement& placement, std::span<const Point> points, Point* images) {
  for (const Point& point : points) {
    const std::optional<Point> image = placement.exact_image(point);
    if (!image) return false;
    *images++ = *image;
  }
  return true;
}

const Placement& PlaneImages::after(const Placement* inner) {
  if (inner == nullptr) return map_;
  Ref<Placement>& product = products_[inner];
  if (!product) product = Ref<Placement>::make(map_, *inner);
  return *product;
}

void PlaneImages::add(const Plane& plane) {
  const auto next = static_cast<std::uint32_t>(originals_.size());
  if (next == originals_.capacity()) {
    originals_.reserve(4 * originals_.size() + 64);
    table_.reset(originals_.capacity());
    for (std::uint32_t i = 0; i < next; ++i) table_.add(hash_of(*originals_[i].plane), i);
  }
  if (table_.intern(hash_of(plane), next, matching(plane)) == next)
    originals_.push_back({&plane, &after(plane.placement())});
}

void PlaneImages::make(Job& job) {
  constexpr std::size_t batch = Plane::largest_batch, planes_per_task = 32 * batch;
  const auto first_id = static_cast<std::uint64_t>(new_plane_ids(originals_.size()));
  const auto image = [&](std::size_t index) {
    const auto [plane, placement] = originals_[index];
    FaceOrigin origin = plane->origin();
    origin.reversed = origin.reversed != (map_.handedness() < 0);
    std::array<Point, 3> images;
    const bool is_exact = place_exactly(*placement, plane->points(), images.data());
    return Plane(is_exact ? images : plane->points(), is_exact ? nullptr : placement,
                 PlaneId{first_id + index}, origin);
  };
  batches_.resize((originals_.size() + batch - 1) / batch);
  job.for_chunks(originals_.size(), planes_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t first = begin; first < end; first += batch) {
      batches_[first / batch] = Plane::make_batch(std::min(batch, end - first),
                                                  [&](std::size_t i) { return image(first + i); });
    }
  });
}

Vector<Ref<Plane>> transformed_planes(std::span<const Plane* const> planes, const Placement& map) {
  PlaneImages images(map);
  for (const Plane* plane : planes) images.add(*plane);
  Job::run({.threads = 1}, [&](Job& job) { images.make(job); });
  Vector<Ref<Plane>> result;
  result.reserve(planes.size());
  for (const Plane* plane : planes) result.push_back(Ref<Plane>::share(&images[*plane]));
  return result;
}

}  // namespace cleave
