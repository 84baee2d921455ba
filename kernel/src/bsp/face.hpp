// The faces of a solid's boundary: whole input triangles, and convex fragments of them.
#pragma once

#include <optional>

#include "bsp/fragment.hpp"
#include "bsp/source.hpp"
#include "geometry/cell.hpp"

namespace cleave {

// A borrowed face, in one word. The outside of the solid is in front of the face's plane, or behind
// it if the face is flipped.
class Face {
 public:
  Face() = default;
  explicit Face(const SourceTriangle& triangle)
      : bits_(reinterpret_cast<std::uintptr_t>(&triangle)) {}
  explicit Face(const Fragment& fragment)
      : bits_(reinterpret_cast<std::uintptr_t>(&fragment) | fragment_bit) {}

  [[nodiscard]] bool is_fragment() const { return (bits_ & fragment_bit) != 0; }
  [[nodiscard]] const SourceTriangle& triangle() const { return *address<SourceTriangle>(); }
  [[nodiscard]] const Fragment& fragment() const { return *address<Fragment>(); }

  [[nodiscard]] bool flipped() const { return (bits_ & flipped_bit) != 0; }
  [[nodiscard]] int orientation() const { return flipped() ? -1 : 1; }
  [[nodiscard]] Face flipped_if(bool flip) const {
    Face face = *this;
    face.bits_ ^= flip ? flipped_bit : 0;
    return face;
  }

  // Both ignore the flip.
  [[nodiscard]] bool same_as(Face other) const { return (bits_ ^ other.bits_) <= flipped_bit; }
  [[nodiscard]] std::uint64_t hash() const { return (bits_ >> 3) * 0x9E3779B97F4A7C15; }

  [[nodiscard]] Box box() const {
    if (is_fragment()) return fragment().box();
    const Source& source = triangle().source();
    const auto& [a, b, c] = triangle().corners;
    const Point &p = source.positions()[a], &q = source.positions()[b], &r = source.positions()[c];
    Box box;
    for (int k = 0; k < 3; ++k) {
      box.low[k] = std::min(std::min(p[k], q[k]), r[k]) - source.error();
      box.high[k] = std::max(std::max(p[k], q[k]), r[k]) + source.error();
    }
    return box;
  }

  // Calls visit(PointEstimate) for each corner, in order.
  template <class Visit>
  void for_each_corner(const Visit& visit) const {
    if (is_fragment()) {
      for (const Corner& corner : fragment().polygon().corners) visit(*corner.vertex);
      return;
    }
    const Source& source = triangle().source();
    for (const std::uint32_t vertex : triangle().corners) {
      visit(PointEstimate{source.positions()[vertex], source.error()});
    }
  }

  // The face's plane, on the heap, for fragments to name.
  [[nodiscard]] Ref<Plane> plane() const {
    if (is_fragment()) return Ref<Plane>::share(fragment().polygon().support);
    return Plane::make_batch(1, [&](std::size_t /*index*/) { return triangle_plane(); });
  }

  [[nodiscard]] Plane triangle_plane() const {
    const Source& source = triangle().source();
    return {source.points_of(triangle()), source.placement(), source.plane_id(triangle()),
            source.labels.origin(triangle().index)};
  }

  [[nodiscard]] FaceOrigin origin() const {
    FaceOrigin result = is_fragment() ? fragment().polygon().support->origin()
                                      : triangle().source().labels.origin(triangle().index);
    result.reversed = result.reversed != flipped();
    return result;
  }

 private:
  static constexpr std::uintptr_t flipped_bit = 1, fragment_bit = 2;

  template <class T>
  [[nodiscard]] const T* address() const {
    return reinterpret_cast<const T*>(bits_ & ~std::uintptr_t{3});  // NOLINT(*-int-to-ptr)
  }

  std::uintptr_t bits_;
};

// Asks the processor for the fragment that a pass over `faces` will come to a little after `index`:
// its box and first corners, or `all` of a usual one. A large solid's lie far apart in memory.
[[gnu::always_inline]] inline void fetch_fragment_ahead(std::span<const Face> faces,
                                                        std::size_t index, bool all = false) {
  constexpr std::size_t lead = 16, line = 64;
  const auto* const bytes =
      reinterpret_cast<const char*>(&faces[std::min(index + lead, faces.size() - 1)].fragment());
  for (std::size_t i = 0; i < (all ? 5 : 2); ++i) __builtin_prefetch(bytes + i * line);
}

// The same for a whole triangle, and for the corners of a nearer one. A scan lists its vertices in
// no useful order.
[[gnu::always_inline]] inline void fetch_triangle_ahead(std::span<const Face> faces,
                                                        std::size_t index) {
  constexpr std::size_t lead = 16;
  if (index + 2 * lead >= faces.size()) return;
  __builtin_prefetch(&faces[index + 2 * lead].triangle());
  if (faces[index + lead].is_fragment()) return;
  const SourceTriangle& triangle = faces[index + lead].triangle();
  for (const std::uint32_t vertex : triangle.corners)
    __builtin_prefetch(triangle.source().positions() + vertex);
}

// A face as a polygon. A whole triangle's plane and corners are worked out and kept in here.
class FacePolygon : public Polygon {
 public:
  // If given, `plane` is face.plane(), and fragments may be made from the polygon's parts.
  explicit FacePolygon(Face face, const Plane* plane = nullptr) {
    if (face.is_fragment()) {
      Polygon::operator=(face.fragment().polygon());
      return;
    }
    if (plane == nullptr) {
      const Source& source = face.triangle().source();
      plane = ::new (&plane_) Plane(source.points_of(face.triangle()), source.placement(),
                                    source.plane_id(face.triangle()));
      owns_plane_ = true;
    }
    Polygon::operator=((::new (&triangle_) PlaneTriangle(*plane))->polygon());
  }
  FacePolygon(const FacePolygon&) = delete;
  FacePolygon& operator=(const FacePolygon&) = delete;
  ~FacePolygon() {
    if (owns_plane_) plane_.~Plane();
  }

 private:
  bool owns_plane_ = false;
  // Unions, unlike std::optional, leave these hundreds of bytes untouched until they are needed.
  union {
    Plane plane_;  // NOLINT(readability-identifier-naming): it is private.
  };
  union {
    PlaneTriangle triangle_;  // NOLINT(readability-identifier-naming)
  };
};

// A face is listed in every cell that it meets, but is at home only in the one that holds its first
// corner. Walks over a tree count each face once that way.
inline bool at_home(Face face, const Box& cell) {
  if (face.is_fragment()) return holds(cell, face.fragment().polygon()[0]);
  const Source& source = face.triangle().source();
  if (source.placement() == nullptr) {
    return holds(cell, source.positions()[face.triangle().corners[0]]);
  }
  const PointEstimate first = {source.positions()[face.triangle().corners[0]], source.error()};
  if (cell.clipped_to(first.box()).is_empty()) return false;
  return holds(cell, first.box()) || holds(cell, FacePolygon(face)[0]);
}

}  // namespace cleave
