#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cleave/mesh.hpp"

namespace cleave {

/// docs/repairs.md gives the rule for each. The numbers are stable.
enum class RepairKind {
  flipped_faces = 1,     ///< Faces were turned to agree with their neighbours.
  inside_out_body = 2,   ///< Inward shells outside any material were turned.
  duplicate_faces = 3,   ///< Repeated faces were dropped.
  duplicate_shell = 4,   ///< Repeated shells count once.
  inner_wall = 5,        ///< Faces with no outside on either side, or no thickness, are left out.
  missing_triangle = 6,  ///< Triangular holes were filled.
  hairline_crack = 7,    ///< Rim vertices were moved onto others, a rounding error away.
  filled_hole = 8,       ///< Larger holes were filled. Only with ImportOptions::repair.
  dropped_flap = 9,      ///< Loose faces were dropped. Only with ImportOptions::repair.
};

/// One kind of defect that an import mended.
struct Repair {
  RepairKind kind;
  std::size_t count;        ///< Of faces, shells, holes or vertices, as the kind says.
  Vec3 place;               ///< At one of them.
  std::string description;  ///< One line for a person to read.
};

struct ImportReport {
  std::vector<Repair> repairs;  ///< At most one of each kind, in the order of the kinds.
};

struct ImportOptions {
  /// Skips validation. The caller promises that the mesh is closed by index, faces outwards and
  /// does not pass through itself. Indices and coordinates are still checked. Where the mesh is not
  /// manifold by index, results need not be.
  bool assume_valid = false;

  /// Also makes the repairs that involve a guess: fills larger holes and drops loose flaps.
  bool repair = false;

  /// If set, receives what was mended, in place of what it held.
  ImportReport* report = nullptr;

  /// The name of this mesh in FaceOrigin::operand; 0 leaves it unnamed.
  std::uint32_t operand = 0;

  /// One for each triangle, or empty. Export never joins faces that differ in id or in operand.
  std::span<const std::uint32_t> face_ids = {};
};

}  // namespace cleave
