// Shells grow from sheets. At an edge with more than two faces, a sheet that balances by itself is
// left alone, and all the others are joined. Only where a face is repeated do we pair the faces
// off, one copy to each body. Either way every shell balances on every edge.
#include "mesh/shells.hpp"

#include <tuple>

#include "exact/dyadic.hpp"

namespace cleave {
namespace {

struct Branch {
  int direction;
  std::uint32_t layer, sheet;
};

void join_in_pairs(std::span<Branch> branches, DisjointSets& shells) {
  std::ranges::sort(branches, {},
                    [](const Branch& b) { return std::tie(b.direction, b.layer, b.sheet); });
  const std::size_t half = branches.size() / 2;
  for (std::size_t i = 0; i < half; ++i) shells.join(branches[i].sheet, branches[half + i].sheet);
}

void join_unbalanced(std::span<Branch> branches, DisjointSets& shells) {
  std::ranges::sort(branches, {}, &Branch::sheet);
  std::uint32_t first = no_index;
  int surplus = 0;
  for (std::size_t i = 0; i < branches.size(); ++i) {
    const std::uint32_t sheet = branches[i].sheet;
    surplus += branches[i].direction;
    if (i + 1 < branches.size() && branches[i + 1].sheet == sheet) continue;
    if (std::exchange(surplus, 0) == 0) continue;
    if (first == no_index) first = sheet;
    shells.join(first, sheet);
  }
}

// Six times the volume of the cone from `apex` over a triangle.
template <class Number>
Number cone(const Triple<Number>& apex, const Triple<Triple<Number>>& p) {
  return dot(cross(p[1] - p[0], p[2] - p[0]), p[0] - apex);
}

}  // namespace

Partition find_shells(const Draft& draft, const Copies* copies) {
  DisjointSets shells = join_sheets(draft);
  if (draft.rings().all_twins()) return Partition(std::move(shells));
  DisjointSets sheets = shells;
  Vector<Branch> branches;
  draft.rings().for_each(draft.job(), [&](std::span<const HalfEdge> ring) {
    if (ring.size() == 2) return;
    branches.clear();
    for (const HalfEdge side : ring) {
      const std::uint32_t face = face_of(side);
      branches.push_back({draft.direction(side), copies->layer(face), sheets.find(face)});
    }
    if (std::ranges::max(branches, {}, &Branch::layer).layer > 0) {
      join_in_pairs(branches, shells);
    } else {
      join_unbalanced(branches, shells);
    }
  });
  return Partition(std::move(shells));
}

// A cone errs by under 8u of the product of its three edges' sum norms, with u = 2^-53, and each of
// the n additions by u of the sum of those products; we allow twice that. Overflow fails the test.
Volume volume_of(const Draft& draft, std::span<const std::uint32_t> shell) {
  const Faces faces = draft.faces();
  const Point apex = faces[shell[0]][0];
  constexpr std::size_t chunk = 1 << 13;
  Vector<Point> parts((shell.size() + chunk - 1) / chunk);
  draft.job().for_chunks(shell.size(), chunk, [&](std::size_t begin, std::size_t end) {
    Point part = {};
    for (const std::uint32_t face : shell.subspan(begin, end - begin)) {
      const Corners p = faces[face];
      const double height = sum_norm(p[0] - apex);
      part = part + Point{cone(apex, p), sum_norm(p[1] - p[0]) * sum_norm(p[2] - p[0]) * height,
                          1 + height};
    }
    parts[begin / chunk] = part;
  });
  Point all = {};
  for (const Point& part : parts) all = all + part;
  const auto [sum, sizes, heights] = all;
  const double size = std::isnan(sum) ? infinity : std::abs(sum) / 6;
  const auto roundings = static_cast<double>(shell.size() + 8);
  const double bound = 0x1p-52 * roundings * sizes + underflow_error * heights;
  if (std::abs(sum) > bound && std::abs(sum) < infinity) return {sign_of(sum), size};

  const int sign = exactly([&]<class N>() {
    N total(0.0);
    for (const std::uint32_t face : shell) {
      draft.job().checkpoint();
      const auto [a, b, c] = faces[face];
      total = total + cone<N>(lift<N>(apex), {lift<N>(a), lift<N>(b), lift<N>(c)});
    }
    return total.sign();
  });
  return {sign, size};
}

}  // namespace cleave
