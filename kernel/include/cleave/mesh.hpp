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

struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
};

}  // namespace cleave
