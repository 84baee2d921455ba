#include "stl_facets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "byte_order.hpp"
#include "cleave/weld.hpp"
#include "failure.hpp"

namespace cleave::io {
namespace {

// A corner mostly repeats one from a few facets or a row of facets ago. Remembering those by their
// bytes spares the welder, whose table outgrows the processor's caches (bench/io_bench.cpp).
class CornerNumbers {
 public:
  static constexpr std::uint32_t not_finite = UINT32_MAX;

  // A closed surface has about half as many vertices as facets.
  explicit CornerNumbers(std::uint64_t facets)
      : welder_(facets / 2 + 2),
        recent_(std::bit_ceil(std::min<std::uint64_t>(facets, 1 << 15))),
        mask_(recent_.size() - 1) {}

  std::uint32_t number(const char* corner, std::endian order) {
    const Bits bits{load<std::uint32_t>(corner, order), load<std::uint32_t>(corner + 4, order),
                    load<std::uint32_t>(corner + 8, order)};
    const std::uint64_t hash =
        bits.x * 0x9E3779B97F4A7C15 + bits.y * 0xC2B2AE3D27D4EB4F + bits.z * 0xD6E8FEB86659FD93;
    Entry& entry = recent_[hash >> 40 & mask_];
    if (entry.bits != bits) entry = {bits, weld(bits)};
    return entry.number;
  }

  std::vector<Vec3> take_vertices() && { return std::move(welder_).take(); }

 private:
  struct Bits {
    std::uint32_t x, y, z;
    bool operator==(const Bits&) const = default;
  };

  // An unused entry is a true one: these bits are a NaN.
  struct Entry {
    Bits bits = {UINT32_MAX, 0, 0};
    std::uint32_t number = not_finite;
  };

  std::uint32_t weld(const Bits& bits) {
    const Vec3 point{std::bit_cast<float>(bits.x), std::bit_cast<float>(bits.y),
                     std::bit_cast<float>(bits.z)};
    // Floats cannot overflow a sum of doubles.
    return std::isfinite(point.x + point.y + point.z) ? welder_.add(point) : not_finite;
  }

  Welder welder_;
  std::vector<Entry> recent_;
  std::size_t mask_;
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
      const auto corner = [&](int i) { return corners.number(facet + i * stl_point_size, order); };
      triangles.push_back({corner(1), corner(2), corner(3)});
      if (std::ranges::max(triangles.back()) != CornerNumbers::not_finite) continue;
      fail(ErrorCode::malformed_file, name,
           "facet " + std::to_string(triangles.size()) +
               " has a coordinate that is NaN or infinite");
    }
  }
  return {std::move(corners).take_vertices(), std::move(triangles)};
}

}  // namespace cleave::io
