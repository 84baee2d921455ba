// Closing T-junctions, on points that are known only by index.
#pragma once

#include <span>

#include "cleave/mesh.hpp"
#include "mesh/edge.hpp"
#include "runtime/function_ref.hpp"

namespace cleave {

// Distinct indices must be distinct points. The callables must outlive the oracle.
struct PointOracle {
  FunctionRef<bool(std::uint32_t, std::uint32_t, std::uint32_t)> collinear;
  FunctionRef<int(std::uint32_t, std::uint32_t)> compare;  // Exact lexicographic order.
};

// The directed edges that are left after opposite ones cancel, with multiplicity, in order of first
// appearance. An edge from a vertex to itself cancels.
Vector<Edge> unbalanced_edges(std::span<const Edge> edges);

// Splits unbalanced edges that are collinear and joined through shared ends at each other's
// vertices. Only the constructor uses the oracle.
class EdgeSplits {
 public:
  EdgeSplits(std::span<const Edge> unbalanced, const PointOracle& oracle);

  [[nodiscard]] bool empty() const { return splits_.empty(); }

  // If the triangle has a split edge, in either direction, appends its pieces and returns true. No
  // piece has zero area unless the triangle has.
  bool split(const Triangle& triangle, Vector<Triangle>& out) const;

 private:
  // An edge as two positions in stops_. It is split at the positions between them.
  struct Run {
    std::uint32_t from = 0, to = 0;

    [[nodiscard]] std::uint32_t steps() const { return std::max(from, to) - std::min(from, to); }
  };

  void add_line(std::span<const Edge> edges, const PointOracle& oracle);
  [[nodiscard]] Edge edge_of(const Run& run) const { return {stops_[run.from], stops_[run.to]}; }
  [[nodiscard]] Run run_of(const Edge& edge) const;
  void bisect(Triangle triangle, std::array<Run, 3> sides, Vector<Triangle>& out) const;

  Vector<std::uint32_t> stops_;  // The vertices of each line in order, line after line.
  Vector<Run> splits_;
  IndexTable table_;             // Of splits_, by edge.
  Vector<std::uint8_t> is_end_;  // For each vertex up to the last that is, whether of a split edge.
};

}  // namespace cleave
