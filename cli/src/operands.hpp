#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "cleave/solid.hpp"
#include "run.hpp"

namespace cleave::cli {

// An input file as a solid, with what a report says about it.
struct Operand {
  std::string file;
  std::size_t triangles = 0;  // As read, before any repair.
  bool coloured = false;      // Whether its faces have their colours as ids.
  ImportReport report;
  Solid solid;
};

// Reads and imports all inputs, several at once, and prints a note for each repair. The notes and
// the error are those that going through the files in order would give. If set, `inspect` sees each
// mesh as it was read.
[[nodiscard]] std::vector<Operand> load_operands(
    Run& run, const std::function<void(const Mesh&)>& inspect = {}, bool with_colours = false);

// Colours the triangles of `mesh`, which has origins, as their operands' faces were.
void restore_colours(Mesh& mesh);

}  // namespace cleave::cli
