// The parts that repairs keep, turn or drop whole.
#pragma once

#include "mesh/draft.hpp"
#include "mesh/partition.hpp"

namespace cleave {

// Joins faces through the edges that have exactly two. Each set is a sheet.
DisjointSets join_sheets(const Draft& draft);

// Joins faces through all edges.
DisjointSets join_connected(const Draft& draft);

double area_of(const Faces& faces, std::span<const std::uint32_t> members);

// The sets of faces, by rising area.
Vector<std::uint32_t> smallest_first(const Faces& faces, const Partition& sets);

// Counts the faces on each edge, and follows the changes that a repair plans.
class EdgeCensus {
 public:
  struct Tally {
    int faces = 0;
    int surplus = 0;  // The sum of Draft::direction.
  };

  // An edge on which some set of faces does not balance.
  struct Border {
    HalfEdge side;
    Tally share;  // Of that set alone.
  };

  explicit EdgeCensus(const Draft& draft);

  const Tally& operator[](HalfEdge side) const { return tallies_[edge_of_[side]]; }

  // How many times over the whole surface's imbalance holds this share; negative if it is opposite.
  [[nodiscard]] int excess(const Border& border) const {
    return (*this)[border.side].surplus / border.share.surplus;
  }

  [[nodiscard]] Vector<Border> border_of(std::span<const std::uint32_t> faces);

  void remove(std::span<const std::uint32_t> faces) { add(faces, -1, -1); }
  void reverse(std::span<const std::uint32_t> faces) { add(faces, 0, -2); }

 private:
  void add(std::span<const std::uint32_t> faces, int count, int weight);

  const Draft& draft_;
  Vector<std::uint32_t> edge_of_;
  Vector<Tally> tallies_;
  Vector<Tally> shares_;  // All zero between calls.
};

}  // namespace cleave
