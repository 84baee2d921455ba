#include "boundary/coplanar_groups.hpp"

namespace cleave {
namespace {

// Rounds to a multiple of 2^-24.
std::uint64_t coarse(double value) { return std::bit_cast<std::uint64_t>(value + 0x1.8p28); }

const Plane& plane_of(Face fragment) { return *fragment.fragment().polygon().support; }

std::uint64_t hash_of_plane(Face face, const Point& centre, double scale) {
  const Plane& plane = plane_of(face);
  // This factor keeps the values that regular parts have away from the steps of the rounding.
  constexpr double irregular = 0.7390851332151607;
  const Point normal = scaled(plane.estimate().normal, irregular * face.orientation());
  const double offset = dot(normal, plane.estimate().origin.at - centre) * scale;
  std::uint64_t hash = 0;
  for (const double value : {normal[0], normal[1], normal[2], offset})
    hash = mix_hash(hash, coarse(value));
  return hash;
}

}  // namespace

Grouped<Face> coplanar_groups(std::span<const Face> fragments, const Box& bounds) {
  // Flat CAD faces are slightly bent by rounding, so many distinct planes may share a hash. Only
  // this many of them are remembered.
  constexpr int most_rivals = 4;
  const Point centre = bounds.centre();
  const double scale = 1 / max_norm(bounds.size());
  IndexTable by_triangle(fragments.size()), by_plane(fragments.size());
  Vector<std::uint32_t> group_of(fragments.size());
  Vector<std::uint64_t> hashes(fragments.size());
  std::uint32_t groups = 0;
  for (std::uint32_t i = 0; i < fragments.size(); ++i) {
    const Face face = fragments[i];
    const Plane& plane = plane_of(face);
    std::uint32_t first = by_triangle.intern(
        mix_hash(0, static_cast<std::uint64_t>(plane.id())), i, [&](std::uint32_t other) {
          return identical(plane_of(fragments[other]), plane) &&
                 fragments[other].flipped() == face.flipped();
        });
    if (first == i) {
      hashes[i] = hash_of_plane(face, centre, scale);
      int rivals = 0;
      bool same = false;
      first = by_plane.intern(hashes[i], i, [&](std::uint32_t other) {
        if (hashes[other] != hashes[i]) return false;
        const Plane& rival = plane_of(fragments[other]);
        same = coplanar(rival, plane) &&
               facing(rival, plane) == fragments[other].orientation() * face.orientation();
        return same || ++rivals == most_rivals;
      });
      if (!same) first = i;
    }
    group_of[i] = first == i ? groups++ : group_of[first];
  }
  return Grouped<Face>(groups, [&](const auto& add) {
    for (std::size_t i = 0; i < fragments.size(); ++i) add(group_of[i], fragments[i]);
  });
}

}  // namespace cleave
