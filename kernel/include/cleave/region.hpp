#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cleave/oriented_plane.hpp"
#include "cleave/solid.hpp"

namespace cleave {

struct Vec2 {
  double x, y;

  friend bool operator==(const Vec2&, const Vec2&) = default;
};

/// An axis-aligned rectangle. It is empty where `min` exceeds `max`.
struct Bounds2 {
  Vec2 min, max;
};

/// The map that takes p to (rows[0] . q, rows[1] . q), where q is (p.x, p.y, 1).
struct Affine2 {
  std::array<std::array<double, 3>, 2> rows = {{{1, 0, 0}, {0, 1, 0}}};

  friend bool operator==(const Affine2&, const Affine2&) = default;
};

/// A closed line. The last point is joined to the first.
using Outline = std::vector<Vec2>;

/// Which points are filled, by how often the outlines wind counter-clockwise around them.
enum class FillRule { even_odd, non_zero, positive };

/// A connected part of a region. `outer` runs counter-clockwise and each hole clockwise. None
/// repeats a point, but they may touch each other in points.
struct PolygonWithHoles {
  Outline outer;
  std::vector<Outline> holes;
};

/// A region's triangles and outlines on one list of vertices, with no T-junction.
struct Triangulation {
  std::vector<Vec2> vertices;
  std::vector<Triangle> triangles;  ///< Counter-clockwise.
  /// For each part: its outer outline, then its holes, as in PolygonWithHoles.
  std::vector<std::vector<std::vector<std::uint32_t>>> polygons;
};

/// A bounded set of points in the plane with a polygonal boundary, held exactly. Like a Solid, it
/// is immutable, cheap to copy and safe to share between threads.
///
/// Calls with a Context throw Error with ErrorCode::cancelled or ErrorCode::limit_exceeded.
class Region {
 public:
  /// The empty region.
  Region() = default;

  /// Returns what `outlines` fill, on their exact coordinates. They may cross, touch and overlap
  /// themselves and each other. Parts with no area are left out.
  ///
  /// Throws Error with ErrorCode::invalid_argument if a coordinate is NaN or beyond 1e299.
  /// @{
  [[nodiscard]] static Region from_outlines(std::span<const Outline> outlines,
                                            FillRule rule = FillRule::even_odd,
                                            const Context& context = {});
  [[nodiscard]] static Region from_outline(const Outline& outline,
                                           FillRule rule = FillRule::even_odd,
                                           const Context& context = {});
  /// @}

  /// Returns the exact image under `map`.
  ///
  /// Throws Error with ErrorCode::invalid_argument if the map is singular or not finite, or takes
  /// the region beyond 1e299.
  [[nodiscard]] Region transformed(const Affine2& map) const;

  /// The true corners, each rounded to the nearest doubles: a point at which a lone outline goes
  /// straight on is left out.
  /// @{
  [[nodiscard]] std::vector<PolygonWithHoles> outlines(const Context& context = {}) const;
  [[nodiscard]] Triangulation triangulation(const Context& context = {}) const;
  /// @}

  /// Returns exactly the points over the region with z from `bottom` to `top`. It is empty unless
  /// `bottom` is below `top`.
  ///
  /// Throws Error with ErrorCode::invalid_argument if a height is NaN or beyond 1e300.
  [[nodiscard]] Solid prism(double bottom, double top, const Context& context = {}) const;

  /// Summed in floating point.
  [[nodiscard]] double area() const;

  /// The rectangle around the vertices of outlines().
  [[nodiscard]] Bounds2 bounds() const;

  [[nodiscard]] bool is_empty() const { return !root_; }

 private:
  friend struct RegionAccess;
  struct Root;
  std::shared_ptr<const Root> root_;
};

/// Regularised and exact, as for solids. Each of an empty list is empty.
/// @{
[[nodiscard]] Region unite(const Region& a, const Region& b, const Context& context = {});
[[nodiscard]] Region unite(std::span<const Region> regions, const Context& context = {});

[[nodiscard]] Region intersect(const Region& a, const Region& b, const Context& context = {});
[[nodiscard]] Region intersect(std::span<const Region> regions, const Context& context = {});

[[nodiscard]] Region subtract(const Region& stock, const Region& tool, const Context& context = {});
[[nodiscard]] Region subtract(const Region& stock, std::span<const Region> tools,
                              const Context& context = {});

[[nodiscard]] Region symmetric_difference(const Region& a, const Region& b,
                                          const Context& context = {});
[[nodiscard]] Region symmetric_difference(std::span<const Region> regions,
                                          const Context& context = {});
/// @}

[[nodiscard]] bool same_set(const Region& a, const Region& b, const Context& context = {});

[[nodiscard]] inline Region operator|(const Region& a, const Region& b) { return unite(a, b); }
[[nodiscard]] inline Region operator&(const Region& a, const Region& b) { return intersect(a, b); }
[[nodiscard]] inline Region operator-(const Region& a, const Region& b) { return subtract(a, b); }

/// Returns the points of `solid` in `plane`, seen from the front, in the coordinates of
/// plane.frame(). Faces of the solid that lie in the plane count.
///
/// The section is found exactly, and then each of its corners is rounded: for a plane across an
/// axis, to the nearest doubles.
///
/// Throws Error with ErrorCode::unbounded if `solid` is.
/// @{
[[nodiscard]] Region slice(const Solid& solid, const OrientedPlane& plane,
                           const Context& context = {});
/// By the level plane at height `z`, in the x and y of space.
[[nodiscard]] Region slice(const Solid& solid, double z, const Context& context = {});
/// @}

}  // namespace cleave
