// What the fuzzers do with an input. The tests replay the saved inputs through the same functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "cleave/io.hpp"

namespace cleave::fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

// The bytes are refused with an Error that names them, or give a mesh that survives being written
// and read again. Returns whether they were read.
bool check_reader(Format format, std::string_view bytes);

// The bytes spell two meshes on a coarse lattice. One is refused, or the two solids obey the laws
// of sets. Returns whether both were imported.
bool check_boolean(std::string_view bytes);

// The bytes are refused with an Error that names them, or evaluate to a bounded shape. Returns
// whether they were evaluated.
bool check_csg(std::string_view bytes);

}  // namespace cleave::fuzz
