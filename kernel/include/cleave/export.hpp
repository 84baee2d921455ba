#pragma once

#include <cstddef>
#include <optional>

#include "cleave/mesh.hpp"

namespace cleave {

/// The numbers that a mesh's coordinates must fit.
enum class Precision { float64, float32 };

/// What an export did beyond rounding each coordinate to the nearest number.
struct ExportReport {
  /// How often the mesh was mended and rounded again; 0 if plain rounding left it clean.
  int rounds = 0;

  /// Vertices that were moved further, or merged with others, to make the mesh clean.
  std::size_t snapped_vertices = 0;

  /// No point of the surface went further than this along any axis, plain rounding included.
  double largest_move = 0;

  /// Bodies and cavities that were too thin for the precision, and are gone.
  std::size_t lost_shells = 0;

  /// The first place that had to be mended.
  std::optional<Vec3> place = {};
};

struct ExportOptions {
  /// With Precision::float32 every coordinate of the mesh is exactly a float, as binary STL needs.
  Precision precision = Precision::float64;

  /// Fills Mesh::origins. Pieces of different input triangles are then joined only if they were
  /// given one face id.
  bool origins = false;

  /// If set, receives what was moved, in place of what it held.
  ExportReport* report = nullptr;
};

}  // namespace cleave
