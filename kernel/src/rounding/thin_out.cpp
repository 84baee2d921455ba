// A vertex is slid along an edge into a neighbour. Each triangle around it then sweeps a
// tetrahedron. If all of those are thin and no triangle folds over, the surface has hardly moved.
// Thinness is volume over the largest face, which stays meaningful for slivers; their planes do
// not.
#include "rounding/thin_out.hpp"

namespace cleave {
namespace {

class Thinner {
 public:
  Thinner(Boundary& boundary, double reach)
      : boundary_(boundary),
        scale_(reach > 0 ? 1 / reach : 1),
        band_(std::span(boundary.mesh.triangles).subspan(boundary.first_band)),
        moves_(band_.size(), 0),
        redrawn_(band_.size(), 0),
        first_(boundary.mesh.vertices.size(), no_index),
        next_(3 * band_.size()),
        hopeful_(boundary.inexact.size(), 0) {
    for (std::uint32_t corner = 0; corner < next_.size(); ++corner) link(corner);
  }

  // Most vertices are real corners. Every thread helps to rule those out.
  void find_hopeful(Job& job) {
    job.for_chunks(hopeful_.size(), 512, [&](std::size_t begin, std::size_t end) {
      Star star;
      for (std::size_t i = begin; i < end; ++i) {
        const auto is_near = [&](const Wedge& target) { return move_onto(star, target.a) <= 1; };
        hopeful_[i] =
            boundary_.inexact[i] != 0 &&
                    find_star(static_cast<std::uint32_t>(boundary_.first_rim + i), star) &&
                    std::ranges::any_of(star, is_near)
                ? 1
                : 0;
      }
    });
  }

  // Returns whether it dropped any.
  bool drop_hopeful(Job& job) {
    bool dropped = false;
    for (std::uint32_t i = 0; i < hopeful_.size(); ++i) {
      if (std::exchange(hopeful_[i], 0) == 0) continue;
      job.checkpoint();
      dropped = drop(boundary_.first_rim + i) || dropped;
    }
    return dropped;
  }

  Vector<Descendant> finish() && {
    Mesh& mesh = boundary_.mesh;
    const std::uint32_t first_rim = boundary_.first_rim;
    Vector<std::uint32_t> numbers(boundary_.inexact.size());
    std::uint32_t vertices = 0;
    for (std::uint32_t i = 0; i < numbers.size(); ++i) {
      if (first_[first_rim + i] == no_index) continue;
      mesh.vertices[first_rim + vertices] = mesh.vertices[first_rim + i];
      boundary_.inexact[vertices] = boundary_.inexact[i];
      numbers[i] = first_rim + vertices++;
    }
    mesh.vertices.resize(first_rim + vertices);
    boundary_.inexact.resize(vertices);

    Vector<Descendant> descendants;
    for (std::uint32_t face = 0; face < band_.size(); ++face) {
      if (moves_[face] == gone) continue;
      for (std::uint32_t& corner : band_[descendants.size()] = band_[face]) {
        if (corner >= first_rim) corner = numbers[corner - first_rim];
      }
      descendants.push_back({boundary_.first_band + face, moves_[face] / scale_});
      boundary_.redrawn.push_back(redrawn_[face]);
    }
    mesh.triangles.resize(boundary_.first_band + descendants.size());
    return descendants;
  }

 private:
  static constexpr double gone = -1;
  static constexpr std::size_t most_wedges = 24, most_neighbours = 4096;

  // A triangle of the star. Its other corners are given from the centre, in units of the reach.
  struct Wedge {
    std::uint32_t corner, from, to;
    Point a, b;
  };

  using Star = Vector<Wedge>;

  [[nodiscard]] std::uint32_t& vertex_at(std::uint32_t corner, std::uint32_t step = 0) const {
    return band_[corner / 3][(corner + step) % 3];
  }
  double& move_at(std::uint32_t corner) { return moves_[corner / 3]; }
  void link(std::uint32_t corner) {
    next_[corner] = std::exchange(first_[vertex_at(corner)], corner);
  }

  void try_again(std::uint32_t vertex) {
    if (vertex >= boundary_.first_rim)
      hopeful_[vertex - boundary_.first_rim] = boundary_.inexact[vertex - boundary_.first_rim];
  }

  bool drop(std::uint32_t vertex) {
    if (!find_star(vertex, star_)) return false;
    std::ranges::sort(star_, {}, [&](const Wedge& wedge) {
      return std::pair(dot(wedge.a, wedge.a), wedge.from);
    });
    for (const Wedge& target : star_) {
      const double move = move_onto(star_, target.a);
      if (!(move <= 1)) continue;
      if (stays_a_surface(target)) {
        slide(vertex, target.from, move);
        return true;
      }
      try_again(vertex);
    }
    return false;
  }

  // Returns whether the triangles around `vertex` are few, and form one fan.
  bool find_star(std::uint32_t vertex, Star& star) const {
    star.clear();
    const auto offset = [&](std::uint32_t other) {
      const std::vector<Vec3>& vertices = boundary_.mesh.vertices;
      return scaled(to_point(vertices[other]) - to_point(vertices[vertex]), scale_);
    };
    for (std::uint32_t corner = first_[vertex]; corner != no_index; corner = next_[corner]) {
      if (moves_[corner / 3] == gone) continue;
      if (star.size() == most_wedges) return false;
      const std::uint32_t from = vertex_at(corner, 1), to = vertex_at(corner, 2);
      star.push_back({corner, from, to, offset(from), offset(to)});
    }
    if (star.size() < 3) return false;
    std::uint32_t at = star[0].from;
    for (std::size_t steps = 1; steps <= star.size(); ++steps) {
      const auto wedge = std::ranges::find(star, at, &Wedge::from);
      if (wedge == star.end()) return false;
      at = wedge->to;
      if (at == star[0].from) return steps == star.size();
    }
    return false;
  }

  // How far the star would have moved in all, in reaches, if its centre went to `target`.
  [[nodiscard]] double move_onto(const Star& star, const Point& target) const {
    const auto length = [](const Point& v) { return std::sqrt(dot(v, v)); };
    double move = 0, earlier = 0, growth = 0, thinnest_before = infinity, thinnest_after = infinity;
    for (const auto& [corner, from, to, a, b] : star) {
      const Point before = cross(a, b);
      const double area_before = length(before), area_after = length(cross(a - target, b - target));
      const double base =
          std::max({area_before, area_after, length(cross(a, target)), length(cross(b, target))});
      if (base > 0) move = std::max(move, std::abs(dot(before, target)) / base);
      if (move > 1) return infinity;
      earlier = std::max(earlier, moves_[corner / 3]);
      growth += area_after - area_before;
      const double far_side = length(b - a);
      thinnest_before =
          std::min(thinnest_before, area_before / std::max({far_side, length(a), length(b)}));
      if (a == target || b == target) continue;
      thinnest_after =
          std::min(thinnest_after,
                   area_after / std::max({far_side, length(a - target), length(b - target)}));
    }
    // A fold adds area. So does a crease that straightens, but only a strip as wide as its move.
    const bool folds = !(growth <= 2 * length(target));
    const bool makes_a_sliver = thinnest_after < std::min(thinnest_before, 8.0);
    return folds || makes_a_sliver
               ? infinity
               : earlier + move + std::max(growth, 0.0) / (length(target) + 1) / 2;
  }

  // The two ends of the edge may share only the neighbours across its two triangles.
  bool stays_a_surface(const Wedge& target) {
    const std::uint32_t before = std::ranges::find(star_, target.from, &Wedge::to)->from;
    std::size_t neighbours = 0;
    for (std::uint32_t corner = first_[target.from]; corner != no_index; corner = next_[corner]) {
      if (move_at(corner) == gone) continue;
      if (++neighbours > most_neighbours) return false;
      const std::uint32_t other = vertex_at(corner, 1);
      if (other != before && other != target.to &&
          std::ranges::contains(star_, other, &Wedge::from)) {
        return false;
      }
    }
    return neighbours > 3 || star_.size() > 3;
  }

  void slide(std::uint32_t vertex, std::uint32_t target, double move) {
    first_[vertex] = no_index;
    for (const Wedge& wedge : star_) {
      try_again(wedge.from);
      move_at(wedge.corner) = wedge.from == target || wedge.to == target ? gone : move;
      if (move_at(wedge.corner) == gone) continue;
      vertex_at(wedge.corner) = target;
      redrawn_[wedge.corner / 3] = 1;
      link(wedge.corner);
    }
  }

  Boundary& boundary_;
  double scale_;
  std::span<Triangle> band_;
  Vector<double> moves_;  // Of each of its triangles, in reaches.
  Vector<std::uint8_t> redrawn_;
  Vector<std::uint32_t> first_, next_;  // The band's corners, listed by vertex.
  Vector<std::uint8_t> hopeful_;        // For each rim vertex, whether to try to drop it.
  Star star_;
};

}  // namespace

Vector<Descendant> thin_out(Boundary& boundary, double reach, Job& job) {
  constexpr int most_passes = 4;
  Thinner thinner(boundary, reach);
  if (reach > 0) thinner.find_hopeful(job);
  for (int pass = 0; pass < most_passes; ++pass) {
    if (!thinner.drop_hopeful(job)) break;
  }
  return std::move(thinner).finish();
}

}  // namespace cleave
