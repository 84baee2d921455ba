// Which triangles share each edge, by index.
#pragma once

#include <span>

#include "cleave/mesh.hpp"
#include "mesh/edge.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The side of triangle t that leaves its corner k is half-edge 3t + k.
using HalfEdge = std::uint32_t;

inline std::uint32_t face_of(HalfEdge side) { return side / 3; }

inline HalfEdge side_after(HalfEdge side) { return side % 3 == 2 ? side - 2 : side + 1; }
inline HalfEdge side_before(HalfEdge side) { return side % 3 == 0 ? side + 2 : side - 1; }

inline std::array<HalfEdge, 3> sides_of(std::uint32_t face) {
  return {3 * face, 3 * face + 1, 3 * face + 2};
}

inline Edge edge_at(std::span<const Triangle> triangles, HalfEdge side) {
  const Triangle& triangle = triangles[side / 3];
  return {triangle[side % 3], triangle[(side + 1) % 3]};
}

// The half-edges on one edge, in either direction, form a ring in rising order.
class EdgeRings {
 public:
  EdgeRings() = default;
  EdgeRings(std::span<const Triangle> triangles, std::size_t vertex_count, Job& job);

  [[nodiscard]] std::size_t size() const { return next_.size(); }
  [[nodiscard]] HalfEdge next(HalfEdge side) const { return next_[side]; }

  // Whether exactly two half-edges lie on this one's edge.
  [[nodiscard]] bool is_pair(HalfEdge side) const {
    return all_twins_ || (next_[side] != side && next_[next_[side]] == side);
  }

  // Whether exactly two do, and in opposite directions.
  [[nodiscard]] bool has_twin(std::span<const Triangle> triangles, HalfEdge side) const {
    return all_twins_ ||
           (is_pair(side) && edge_at(triangles, side) != edge_at(triangles, next_[side]));
  }

  // Whether more than two lie on it.
  [[nodiscard]] bool is_crowded(HalfEdge side) const { return next_[next_[side]] != side; }

  // Whether every edge is walked exactly once each way.
  [[nodiscard]] bool all_twins() const { return all_twins_; }

  // Calls `visit` with the half-edges of each edge.
  void for_each(Job& job, FunctionRef<void(std::span<const HalfEdge>)> visit) const;

 private:
  Vector<HalfEdge> next_;
  bool all_twins_ = true;
};

}  // namespace cleave
