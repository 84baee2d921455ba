#include "stl_facets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "byte_order.hpp"
#include "cleave/weld.hpp"
#include "failure.hpp"

namespace cleave::io {
namespace {

// One table of millions of vertices would miss the processor's caches at every step. So corners
// first get draft numbers: most repeat one from a few facets or a row of facets ago, and share its
// number. The drafts are dealt into piles by their hash, and each pile is then welded on its own.
class CornerNumbers {
 public:
  static constexpr std::uint32_t not_finite = UINT32_MAX;

  // A closed surface has about half as many vertices as facets.
  explicit CornerNumbers(std::uint64_t facets)
      : recent_(std::bit_ceil(std::min<std::uint64_t>(facets, 1 << 15))),
        piles_(std::bit_ceil(std::min<std::uint64_t>(facets >> 16, 256))) {
    pile_of_draft_.reserve(facets * 5 / 8);
    for (Pile& pile : piles_) pile.drafts.reserve(facets * 5 / 8 / piles_.size());
  }

  std::uint32_t draft(const char* corner, std::endian order) {
    const Bits bits{load<std::uint32_t>(corner, order), load<std::uint32_t>(corner + 4, order),
                    load<std::uint32_t>(corner + 8, order)};
    Entry& entry = recent_[bits.hash() >> 40 & (recent_.size() - 1)];
    if (entry.bits != bits) entry = {bits, deal(bits)};
    return entry.number;
  }

  // Replaces the drafts in `triangles` by the numbers of the distinct points, which it returns in
  // order of first appearance.
  template <class Checkpoint>
  std::vector<Vec3> weld(std::vector<Triangle>& triangles, const Checkpoint& checkpoint) && {
    std::size_t distinct = 0;
    for (Pile& pile : piles_) {
      checkpoint();
      Welder welder(pile.drafts.size());
      for (Entry& draft : pile.drafts) draft.number = welder.add(draft.bits.point());
      pile.vertices.reserve(std::move(welder).take().size());
      distinct += pile.vertices.capacity();
    }
    std::vector<Vec3> vertices;
    vertices.reserve(distinct);
    std::vector<std::uint32_t> numbers;
    numbers.reserve(pile_of_draft_.size());
    for (const std::uint8_t index : pile_of_draft_) {
      Pile& pile = piles_[index];
      const Entry& draft = pile.drafts[pile.taken++];
      if (draft.number == pile.vertices.size()) {
        pile.vertices.push_back(static_cast<std::uint32_t>(vertices.size()));
        vertices.push_back(draft.bits.point());
      }
      numbers.push_back(pile.vertices[draft.number]);
    }
    checkpoint();
    for (Triangle& triangle : triangles) {
      for (std::uint32_t& corner : triangle) corner = numbers[corner];
    }
    return vertices;
  }

 private:
  struct Bits {
    std::uint32_t x, y, z;
    bool operator==(const Bits&) const = default;

    [[nodiscard]] std::uint64_t hash() const {
      return x * 0x9E3779B97F4A7C15 + y * 0xC2B2AE3D27D4EB4F + z * 0xD6E8FEB86659FD93;
    }
    [[nodiscard]] Vec3 point() const {
      return {std::bit_cast<float>(x), std::bit_cast<float>(y), std::bit_cast<float>(z)};
    }
  };

  // An unused entry is a true one: these bits are a NaN.
  struct Entry {
    Bits bits = {UINT32_MAX, 0, 0};
    std::uint32_t number = not_finite;
  };

  struct Pile {
    std::vector<Entry> drafts;            // Each with its number within the pile.
    std::vector<std::uint32_t> vertices;  // The final number for each of those.
    std::size_t taken = 0;
  };

  std::uint32_t deal(const Bits& bits) {
    const Vec3 point = bits.point();
    // Floats cannot overflow a sum of doubles.
    if (!std::isfinite(point.x + point.y + point.z)) return not_finite;
    // Signs are shifted out, so that -0 and 0 meet in one pile.
    const std::uint64_t hash = Bits{bits.x << 1, bits.y << 1, bits.z << 1}.hash();
    const auto index = static_cast<std::uint8_t>(hash >> 56 & (piles_.size() - 1));
    piles_[index].drafts.push_back({bits});
    pile_of_draft_.push_back(index);
    return static_cast<std::uint32_t>(pile_of_draft_.size() - 1);
  }

  std::vector<Entry> recent_;
  std::vector<Pile> piles_;
  std::vector<std::uint8_t> pile_of_draft_;
};

}  // namespace

Mesh read_stl_facets(std::uint64_t count, std::endian order, const BlockSupplier& next_block,
                     const std::string& name, const Context& context) {
  constexpr std::uint64_t facets_in_block = 2048;
  check_mesh_size(name, 0, count);
  CornerNumbers corners(count);
  std::vector<Triangle> triangles;
  triangles.reserve(count);
  while (triangles.size() < count) {
    checkpoint(context, name, triangles.size(), count);
    const std::size_t size =
        std::min<std::uint64_t>(facets_in_block, count - triangles.size()) * stl_facet_size;
    const char* const block = next_block(size);
    for (const char* facet = block; facet != block + size; facet += stl_facet_size) {
      const auto corner = [&](int i) { return corners.draft(facet + i * stl_point_size, order); };
      triangles.push_back({corner(1), corner(2), corner(3)});
      if (std::ranges::max(triangles.back()) != CornerNumbers::not_finite) continue;
      fail(ErrorCode::malformed_file, name,
           "facet " + std::to_string(triangles.size()) +
               " has a coordinate that is NaN or infinite");
    }
  }
  std::vector<Vec3> vertices =
      std::move(corners).weld(triangles, [&] { throw_if_cancelled(context, name); });
  return {std::move(vertices), std::move(triangles)};
}

}  // namespace cleave::io
