#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "cleave/mesh.hpp"

namespace cleave {

/// Numbers points in order of first appearance, with one number for equal coordinates. -0 equals 0,
/// and a point with a NaN equals no other.
class Welder {
 public:
  /// `expected_vertices` is a hint: the welder grows as needed.
  explicit Welder(std::size_t expected_vertices);
  Welder(Welder&&) noexcept;
  Welder& operator=(Welder&&) noexcept;
  ~Welder();

  /// Returns the point's index. Throws ErrorCode::limit_exceeded past three billion points.
  std::uint32_t add(const Vec3& point);

  /// The distinct points, by index.
  [[nodiscard]] std::vector<Vec3> take() &&;

 private:
  struct Table;
  std::unique_ptr<Table> table_;
};

/// The same triangles in the same order, with equal vertices merged and unused ones left out. The
/// vertices keep their order. Throws ErrorCode::invalid_mesh if an index is out of range.
[[nodiscard]] Mesh weld(const Mesh& mesh);

/// The number of sets of faces that are connected through edges, after welding. The mesh may be
/// open. Throws as weld() does.
[[nodiscard]] std::size_t count_shells(const Mesh& mesh);

}  // namespace cleave
