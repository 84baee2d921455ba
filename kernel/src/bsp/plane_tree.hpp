// BSP trees whose nodes are the planes of polygons (Fuchs, Kedem and Naylor, 1980): take a
// polygon's plane, keep the polygons that lie in it on the node, split the others by it, and go on
// with each side. If the polygons bound a solid, a side on which none remains is inside or outside
// as the node's polygon faces (Thibault and Naylor, 1987).
//
// This one builder serves scenes, line segments, expanded solids and Context::full_tree. A convex
// solid can give a tree as deep as it has faces, so nothing that walks these trees recurses.
#pragma once

#include <memory>

#include "bsp/face.hpp"
#include "runtime/job.hpp"

namespace cleave {

// A polygon, or what splitting has left of it. Outside is in front, or behind if it is flipped.
struct FacePart {
  Polygon polygon;
  std::uint32_t id;
  bool flipped;
};

struct Lineage;
struct PlaneNode;

// A node and a complement bit; or, with no node, a cell that is inside if the bit is set.
struct PlaneTree {
  const PlaneNode* node = nullptr;
  bool complemented = false;

  [[nodiscard]] bool is_cell() const { return node == nullptr; }
  [[nodiscard]] PlaneTree complemented_if(bool flip) const { return {node, complemented != flip}; }
  [[nodiscard]] PlaneTree front() const;
  [[nodiscard]] PlaneTree back() const;
  friend bool operator==(const PlaneTree&, const PlaneTree&) = default;
};

struct PlaneNode {
  const Plane* plane;
  PlaneTree front, back;
  std::span<const FacePart> parts;  // Those in the plane, in the order given.
  // The part of the plane within the node's cell: the papers' sub-hyperplane. Only merging sets it.
  mutable Polygon section = {};
};

inline PlaneTree PlaneTree::front() const { return node->front.complemented_if(complemented); }
inline PlaneTree PlaneTree::back() const { return node->back.complemented_if(complemented); }

// How a node's plane is chosen; bsp/splitters.cpp explains each.
enum class SplitRule : std::uint8_t { first, free_or_first, expected_cost, fewest_cells };

struct BuildRules {
  SplitRule rule = SplitRule::expected_cost;
  // 2 if each polygon is a triangle that stands upright on a line segment in z = 0.
  int dimensions = 3;
  // If set, pieces that miss this cell are dropped, and the tree is right only within it.
  const Box* cell = nullptr;
};

// Owns trees, and the planes and polygons that they name.
class PlaneForest {
 public:
  // The polygon of `face`. A fragment is borrowed, so its tree must outlive the forest.
  FacePart part_of(Face face, std::uint32_t id);
  Polygon triangle_of(const Plane& plane);

  // Of no parts, the outside.
  PlaneTree build(Vector<FacePart> parts, const BuildRules& rules, Job& job) {
    return build_below(nullptr, std::move(parts), rules, job);
  }

  const Plane& keep(Ref<Plane> plane) { return *planes_.emplace_back(std::move(plane)); }
  Arena& arena() { return arena_; }

  // Hands over the planes that the nodes name.
  Vector<Ref<Plane>> take_planes() && { return std::move(planes_); }

 private:
  PlaneTree build_below(const Lineage* top, Vector<FacePart> parts, const BuildRules& rules,
                        Job& job);

  Arena arena_;
  Vector<Ref<Plane>> planes_;
  Vector<std::unique_ptr<PlaneForest>> helpers_;  // They hold what other threads have built.
};

}  // namespace cleave
