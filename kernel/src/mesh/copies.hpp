#pragma once

#include "mesh/draft.hpp"

namespace cleave {

// Which faces have the same three vertices.
class Copies {
 public:
  explicit Copies(const Draft& draft);

  // The first face that equals this one, orientation included.
  [[nodiscard]] std::uint32_t original(std::uint32_t face) const { return entries_[face].original; }

  // How many equal faces come before this one.
  [[nodiscard]] std::uint32_t layer(std::uint32_t face) const { return entries_[face].layer; }

  // How many faces equal this one, itself included.
  [[nodiscard]] std::uint32_t count(std::uint32_t face) const {
    return entries_[original(face)].count;
  }

  // The first face that is this one reversed, or no_index.
  [[nodiscard]] std::uint32_t opposite(std::uint32_t face) const {
    return entries_[original(face)].opposite;
  }

  // Leads from an original through its copies, latest first, to no_index.
  [[nodiscard]] std::uint32_t next(std::uint32_t face) const { return entries_[face].next; }

 private:
  struct Entry {
    std::uint32_t original, layer, count, opposite, next;
  };

  Vector<Entry> entries_;
};

}  // namespace cleave
