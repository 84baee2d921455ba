#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace cleave {

struct Vec3 {
  double x, y, z;

  friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// An axis-aligned box. It is empty where `min` exceeds `max`.
struct Bounds {
  Vec3 min, max;
};

/// Three indices into a mesh's vertices, counter-clockwise as seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

inline constexpr std::uint32_t no_face_id = UINT32_MAX;

/// Where a triangle of a result came from. docs/provenance.md has the rules.
struct FaceOrigin {
  std::uint32_t operand = 0;      ///< ImportOptions::operand.
  std::uint32_t face = 0;         ///< The index of a triangle of the imported mesh.
  std::uint32_t id = no_face_id;  ///< That triangle's entry in ImportOptions::face_ids.
  bool reversed = false;          ///< Whether that triangle's front is now inside, as on a cut.

  friend bool operator==(const FaceOrigin&, const FaceOrigin&) = default;
};

/// Red, green, blue and opacity. All zero stands for no colour.
using FaceColour = std::array<std::uint8_t, 4>;

struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;

  /// One for each triangle if ExportOptions::origins asked for them, else empty. Import ignores it.
  std::vector<FaceOrigin> origins = {};

  /// One for each triangle, or empty. OFF and PLY files hold them; the kernel ignores them.
  std::vector<FaceColour> colours = {};
};

}  // namespace cleave
