// Ways to choose a node's plane. They work on estimates: they shape the tree, never what it means.
#include "bsp/splitters.hpp"

namespace cleave {
namespace {

using Parts = std::span<const FacePart>;

// Index `i` of `samples` spread over `count`. The golden ratio keeps clear of a mesh's periods.
std::size_t spread_index(std::size_t i, std::size_t samples, std::size_t count) {
  return samples == count ? i : ((i * 0x9E3779B9 + 0x40000000) & 0xFFFFFFFF) * count >> 32;
}

// As Reach, with the back as the low side; 0 for a polygon that seems to lie in the plane.
unsigned sides_reached(const Polygon& polygon, const PlaneEstimate& plane) {
  unsigned reached = 0;
  for (const Corner& corner : polygon.corners) {
    const Bounded height = plane.height(*corner.vertex);
    reached |= (height.value < -height.error ? 1U : 0U) | (height.value > height.error ? 2U : 0U);
  }
  return reached;
}

// De Berg et al., "Computational Geometry", chapter 12: a part that crosses its whole cell splits
// no other part, so it is free. Splitting has made its whole outline, or both ends of a segment.
const FacePart* free_or_first(Parts parts, int dimensions) {
  const auto is_input_corner = [](const Corner& corner) {
    const auto& points = corner.line.plane().points();
    return corner.vertex->is_exact() && corner.line.is_edge() &&
           corner.vertex->at == points[corner.line.index()];
  };
  const auto was_made = [&](const Corner& corner) {
    return dimensions == 2 ? !is_input_corner(corner) : !corner.line.is_edge();
  };
  const auto found = std::ranges::find_if(parts, [&](const FacePart& part) {
    return std::ranges::all_of(part.polygon.corners, was_made);
  });
  return found != parts.end() ? &*found : parts.data();
}

// Naylor, "Constructing good partitioning trees" (1993). A query enters each side of a node with
// a chance in proportion to its volume, so a tree is expected to cost
//
//     1 + chance(front) cost(front) + chance(back) cost(back).
//
// The cost of a side that is not yet built is taken as a power of its number of parts, and volumes
// are measured with a few probe points. The candidates are planes of parts, and walls.
class CostModel {
 public:
  CostModel(Parts parts, const Lineage* lineage)
      : parts_(parts), samples_(std::min(parts.size(), most_samples)) {
    for (std::size_t i = 0; i < samples_; ++i) {
      sample_[i] = &parts[spread_index(i, samples_, parts.size())];
      box_.include(sample_[i]->polygon.box());
    }
    scatter_probes(lineage);
  }

  [[nodiscard]] SplitChoice choose(int dimensions) const {
    SplitChoice best = {sample_[0]};
    double least = infinity;
    for (std::size_t i = 0; i < std::min(samples_, most_candidates); ++i) {
      const double cost = cost_of(sample_[i]->polygon.support->estimate());
      if (cost < least) best.part = sample_[i];
      least = std::min(least, cost);
    }
    for (int axis = 0; axis < dimensions && parts_.size() >= fewest_for_wall; ++axis) {
      const Wall wall = median_wall(axis);
      PlaneEstimate plane = {{}, 0, {{}, 0}};
      plane.normal[axis] = 1;
      plane.origin.at[axis] = wall.value;
      const double cost = cost_of(plane);
      if (cost < least) best.wall = wall;
      least = std::min(least, cost);
    }
    return best;
  }

  // Through an input vertex if it can be, so that a regular mesh is not cut.
  [[nodiscard]] Wall median_wall(int axis) const {
    std::array<double, most_samples> values;
    for (std::size_t i = 0; i < samples_; ++i) {
      const Polygon& polygon = sample_[i]->polygon;
      values[i] =
          polygon[0].is_exact_along(axis) ? polygon[0].at[axis] : polygon.box().centre()[axis];
    }
    std::nth_element(values.begin(), values.begin() + samples_ / 2, values.begin() + samples_);
    return {axis, values[samples_ / 2]};
  }

  [[nodiscard]] const Box& box() const { return box_; }

 private:
  // The `splitters` benchmarks show what these do.
  static constexpr std::size_t most_samples = 32, most_candidates = 6, fewest_for_wall = 12;
  static constexpr std::size_t most_probes = 16;
  static constexpr int planes_that_shape_a_cell = 6;
  static constexpr double split_penalty = 1.5;

  void scatter_probes(const Lineage* lineage) {
    constexpr Point steps = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    Point fraction = {0.5, 0.5, 0.5};
    for (std::size_t i = 0; i < most_probes; ++i) {
      PointEstimate probe = {{}, 0};
      for (int k = 0; k < 3; ++k) {
        fraction[k] += steps[k] - (fraction[k] + steps[k] >= 1 ? 1 : 0);
        probe.at[k] = box_.low[k] + fraction[k] * (box_.high[k] - box_.low[k]);
      }
      bool in_cell = true;
      const Lineage* above = lineage;
      for (int n = 0; n < planes_that_shape_a_cell && above != nullptr && in_cell; ++n) {
        in_cell = (above->plane->estimate().height(probe).value > 0) == above->in_front;
        above = above->parent;
      }
      if (in_cell) probes_[probe_count_++] = probe;
    }
  }

  // n^(3/4): more than the logarithm of a balanced tree, less than the n of a list.
  static double subtree_cost(double parts) { return std::sqrt(parts * std::sqrt(parts)); }

  [[nodiscard]] double cost_of(const PlaneEstimate& plane) const {
    std::array<double, 4> reached = {};
    for (std::size_t i = 0; i < samples_; ++i) ++reached[sides_reached(sample_[i]->polygon, plane)];
    double ahead = 0.5;
    for (std::size_t i = 0; i < probe_count_; ++i) {
      ahead += plane.height(probes_[i]).value > 0 ? 1 : 0;
    }
    const double chance = ahead / static_cast<double>(probe_count_ + 1);
    const double cut = (1 + split_penalty) * reached[3];
    // Only part of the chance is trusted, which leans towards balance and bounds the build's time.
    const double front = subtree_cost(reached[2] + cut), back = subtree_cost(reached[1] + cut);
    return chance * front + (1 - chance) * back + 0.25 * std::max(front, back);
  }

  Parts parts_;
  std::size_t samples_, probe_count_ = 0;
  std::array<const FacePart*, most_samples> sample_;
  std::array<PointEstimate, most_probes> probes_;
  Box box_ = Box::nothing();
};

// A plane that cuts no face cuts no inside cell in two, so the fewer it cuts the better. Such
// planes make a list of the tree, which takes quadratic time: long lists are halved first.
SplitChoice fewest_cells(Parts parts) {
  constexpr std::size_t longest_list = 2048, most_candidates = 24;
  if (parts.size() > longest_list) {
    const CostModel model(parts, nullptr);
    return {parts.data(), model.median_wall(dominant_axis(model.box().size()))};
  }
  const std::size_t candidates = std::min(parts.size(), most_candidates);
  SplitChoice best = {parts.data()};
  std::size_t least = SIZE_MAX;
  for (std::size_t i = 0; i < candidates && least > 0; ++i) {
    const FacePart& candidate = parts[spread_index(i, candidates, parts.size())];
    std::size_t cuts = 0;
    for (auto part = parts.begin(); part != parts.end() && cuts < least; ++part) {
      cuts += sides_reached(part->polygon, candidate.polygon.support->estimate()) == 3 ? 1 : 0;
    }
    if (cuts < least) best.part = &candidate;
    least = std::min(least, cuts);
  }
  return best;
}

}  // namespace

SplitChoice choose_splitter(Parts parts, const Lineage* lineage, const BuildRules& rules) {
  if (parts.size() == 1) return {parts.data()};
  switch (rules.rule) {
    case SplitRule::free_or_first:
      return {free_or_first(parts, rules.dimensions)};
    case SplitRule::expected_cost:
      return CostModel(parts, lineage).choose(rules.dimensions);
    case SplitRule::fewest_cells:
      return fewest_cells(parts);
    default:
      return {parts.data()};
  }
}

}  // namespace cleave
