// Half-edges are chained by their lower vertex. Within one chain, an array indexed by the higher
// vertex finds those on the same edge, so the time is linear whatever the valence.
#include "mesh/edge_rings.hpp"

#include "geometry/point.hpp"

namespace cleave {
namespace {

constexpr std::size_t checkpoint_interval = 1 << 16;

}  // namespace

EdgeRings::EdgeRings(std::span<const Triangle> triangles, std::size_t vertex_count, Job& job)
    : next_(3 * triangles.size()) {
  constexpr std::uint32_t none = UINT32_MAX;
  Vector<HalfEdge> heads(vertex_count, none);

  const std::span<const std::uint32_t> starts = indices_of(triangles);
  for (std::size_t face = triangles.size(); face-- > 0;) {
    if (face % checkpoint_interval == 0) job.checkpoint();
    const Triangle triangle = triangles[face];
#pragma GCC unroll 3
    for (int k = 2; k >= 0; --k) {
      const auto side = static_cast<HalfEdge>(3 * face + k);
      const std::uint32_t from = triangle[k], to = triangle[next_axis(k)];
      next_[side] = std::exchange(heads[std::min(from, to)], side);
    }
  }

  struct Latest {
    std::uint32_t low;
    HalfEdge side;
  };
  Vector<Latest> latest(vertex_count, {none, none});
  std::size_t edges = 0, twins = 0;
  for (std::uint32_t low = 0; low < vertex_count; ++low) {
    if (low % checkpoint_interval == 0) job.checkpoint();
    for (HalfEdge side = heads[low], following = 0; side != none; side = following) {
      following = next_[side];
      Latest& last = latest[starts[side] ^ starts[side_after(side)] ^ low];
      if (last.low == low) {
        twins += next_[last.side] == last.side && starts[last.side] != starts[side] ? 1 : 0;
        next_[side] = std::exchange(next_[last.side], side);
      } else {
        ++edges;
        next_[side] = side;
      }
      last = {low, side};
    }
  }
  all_twins_ = twins == edges && 2 * edges == next_.size();
}

void EdgeRings::for_each(Job& job, FunctionRef<void(std::span<const HalfEdge>)> visit) const {
  Vector<HalfEdge> ring;
  for (HalfEdge last = 0; last < next_.size(); ++last) {
    if (last % checkpoint_interval == 0) job.checkpoint();
    if (next_[last] > last) continue;
    ring.clear();
    for (HalfEdge side = next_[last]; side != last; side = next_[side]) ring.push_back(side);
    ring.push_back(last);
    visit(ring);
  }
}

}  // namespace cleave
