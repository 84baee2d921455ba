// The images of planes under one map. A plane keeps its points and gets a new placement, unless
// doubles hold their images exactly.
#pragma once

#include <span>
#include <unordered_map>

#include "geometry/plane.hpp"
#include "runtime/job.hpp"

namespace cleave {

// Writes the images of `points`, and returns false as soon as doubles cannot hold one.
bool place_exactly(const Placement& placement, std::span<const Point> points, Point* images);

// Planes are first added, then all made at once; after that, threads may look them up.
class PlaneImages {
 public:
  explicit PlaneImages(const Placement& map) : map_(map) {}

  // The map, applied after `inner`, which may be null.
  const Placement& after(const Placement* inner);

  // Identical planes share an image.
  void add(const Plane& plane);
  void make(Job& job);
  const Plane& operator[](const Plane& plane) const {
    return image_at(table_.find(hash_of(plane), matching(plane)));
  }

 private:
  struct Original {
    const Plane* plane;
    const Placement* placement;  // That of its image, if it needs one.
  };
  struct Matching {
    const Vector<Original>& originals;
    const Plane& plane;
    bool operator()(std::uint32_t index) const { return identical(*originals[index].plane, plane); }
  };

  static std::uint64_t hash_of(const Plane& plane) {
    return plane.id() == PlaneId::none ? hash_of_address(&plane)
                                       : mix_hash(0, static_cast<std::uint64_t>(plane.id()));
  }
  [[nodiscard]] Matching matching(const Plane& plane) const { return {originals_, plane}; }
  [[nodiscard]] const Plane& image_at(std::size_t index) const {
    return batches_[index / Plane::largest_batch].get()[index % Plane::largest_batch];
  }

  const Placement& map_;
  std::unordered_map<const Placement*, Ref<Placement>> products_;
  Vector<Original> originals_;
  IndexTable table_;
  Vector<Ref<Plane>> batches_;
};

// The images of `planes`, in order. Each is given by the images of its points.
Vector<Ref<Plane>> transformed_planes(std::span<const Plane* const> planes, const Placement& map);

}  // namespace cleave
