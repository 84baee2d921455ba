#pragma once

#include <string>
#include <vector>

namespace cleave {

/// One kind of defect that an import mended.
struct Repair {
  std::string description;  ///< One line for a person to read.
};

struct ImportReport {
  std::vector<Repair> repairs;
};

struct ImportOptions {
  /// Skips validation. The caller promises that the mesh is closed by index, faces outwards and
  /// does not pass through itself. Indices and coordinates are still checked.
  bool assume_valid = false;

  /// Also makes the repairs that involve a guess: fills larger holes and drops loose flaps.
  bool repair = false;

  /// If set, receives what was mended.
  ImportReport* report = nullptr;
};

}  // namespace cleave
