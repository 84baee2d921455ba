#pragma once

#include "mesh/edge_rings.hpp"
#include "mesh/faces.hpp"
#include "mesh/outline.hpp"

namespace cleave {

// Divides any surface into patches, within each of which no two triangles are in contact.
class Patches {
 public:
  using Normal = Triple<float>;

  struct Patch {
    std::uint32_t begin, end;  // In order().
    int axis, facing;
  };

  Patches(const Faces& faces, const EdgeRings& rings, Job& job);

  [[nodiscard]] std::span<const Patch> all() const { return patches_; }
  [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }

  // A number that only the faces of one patch have.
  [[nodiscard]] std::uint32_t label(std::uint32_t face) const { return labels_[face]; }

  // Approximate, and of length 1 or 0.
  [[nodiscard]] const Normal& normal(std::uint32_t face) const { return views_[face].normal; }

  // Calls `body` on runs of `patches`, which are in order, with similar numbers of faces.
  static void for_runs(std::span<const Patch> patches, Job& job,
                       FunctionRef<void(std::span<const Patch>)> body);

 private:
  struct View {
    Normal normal;
    Triple<std::int8_t> facing;  // Exact along each axis; 0 if the face is seen too steeply.
  };

  void find_views(Job& job);
  Vector<Patch> grow(Job& job);
  [[nodiscard]] HalfEdge twin(HalfEdge side) const;
  void trace_outline(const Patch& patch, Vector<OutlineSweep::Turn>& turns) const;
  void halve(const Patch& patch, Vector<Patch>& halves);

  Faces faces_;
  const EdgeRings& rings_;
  Vector<View> views_;
  Vector<std::uint32_t> labels_;
  Vector<std::uint32_t> order_;
  Vector<Patch> patches_;
};

}  // namespace cleave
