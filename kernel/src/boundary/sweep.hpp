// Glues coplanar fragments and triangulates what they make up, in one sweep of a line across them.
//
// Each fragment edge is a ray that starts at its first vertex, and a ray of opposite weight that
// starts at its last. At each vertex, rays of one direction are summed. Edges between neighbouring
// fragments cancel, however they overlap, and a vertex at which nothing starts, ends or turns is
// passed over. What is left is the true outline, holes and pinches included.
//
// Between each pair of outline edges on the sweep line runs a chain of the vertices that still lack
// triangles. Each new vertex takes all of a chain that it can see (Hertel and Mehlhorn, 1983).
#pragma once

#include <span>

#include "boundary/patch.hpp"
#include "boundary/sweep_events.hpp"

namespace cleave {

class Sweep {
 public:
  explicit Sweep(Job& job) : job_(job) {}

  // Adds triangles that cover `fragments`, which lie in one plane and face the same way. Returns
  // false if they overlap; what it has added must then be removed.
  bool triangulate(std::span<const Face> fragments, Patch& patch);

  // The same, but adds only the outline, and the line of each of its edges.
  bool trace(std::span<const Face> fragments, Patch& patch, Vector<Line>& lines);

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  using Entries = std::span<const SweepEvents::Entry>;

  // Weight 1 has the face above it, and -1 below.
  struct Ray {
    const Vertex *first, *last;  // Two points of its line, in sweep order.
    Line line;
    int weight;
    bool starts_here;        // Otherwise `first` is behind the sweep line.
    std::uint32_t start;     // The outline vertex that it comes from.
    std::uint32_t link;      // Its end of the chain.
    std::uint32_t foremost;  // On a lower edge, the chain's latest link.
  };

  struct Link {
    std::uint32_t vertex, below, above;
  };

  bool sweep(std::span<const Face> fragments);
  [[nodiscard]] std::size_t likely_edge(const SweepEvent& event) const;
  bool visit(Entries events);
  bool gather_rays(Entries events, std::size_t begin, std::size_t end);
  void advance_chains(std::uint32_t vertex, std::size_t begin, std::size_t end);
  std::uint32_t add_link(std::uint32_t vertex, std::uint32_t below, std::uint32_t above);
  std::uint32_t extend_top(std::uint32_t top, std::uint32_t vertex);
  std::uint32_t extend_bottom(std::uint32_t bottom, std::uint32_t vertex);
  bool add_if_convex(const Triangle& triangle);
  [[nodiscard]] int height(const Vertex& vertex, const Ray& ray) const;
  [[nodiscard]] int steepness(const Ray& a, const Ray& b) const;

  Job& job_;
  Patch* patch_ = nullptr;
  Vector<Line>* lines_ = nullptr;  // Set while tracing.
  int axis_ = 0, sign_ = 0;
  SweepEvents events_;
  Vector<Ray> active_, leaving_;  // From bottom to top.
  Vector<Link> links_;
};

}  // namespace cleave
