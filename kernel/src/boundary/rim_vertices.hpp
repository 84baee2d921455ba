#pragma once

#include "boundary/patch.hpp"
#include "runtime/job.hpp"

namespace cleave {

// The distinct points of several patches, numbered from `first` in order of appearance.
class RimVertices {
 public:
  RimVertices(std::span<const Patch* const> patches, std::uint32_t first, Job& job);

  // The index in the mesh of each vertex of one of the patches.
  [[nodiscard]] const std::uint32_t* numbers_of(std::size_t patch) const {
    return numbers_.data() + starts_[patch];
  }

  Vertex operator[](std::uint32_t number) const {
    return entries_[distinct_[number - first_]].exact();
  }

  // Returns whether rounding may have moved each.
  Vector<std::uint8_t> append_to(Mesh& mesh) const;

 private:
  struct Entry {
    const Vertex* vertex;
    const RoundedVertex* rounded;

    [[nodiscard]] Vertex exact() const {
      return rounded->is_exact ? Vertex::exact(rounded->at) : *vertex;
    }
  };

  [[nodiscard]] bool are_same(std::uint32_t i, std::uint32_t j) const;
  void fetch_entry(std::uint32_t far, std::uint32_t near) const;
  void find_earlier(std::span<const std::uint32_t> hashes, Job& job);

  std::uint32_t first_;
  Vector<std::size_t> starts_ = {0};  // Of each patch's entries.
  Vector<Entry> entries_;
  Vector<std::uint32_t> numbers_;   // Of each entry.
  Vector<std::uint32_t> distinct_;  // The first entry of each point.
};

}  // namespace cleave
