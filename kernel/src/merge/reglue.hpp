// Keeps a tree from ageing. A cutter's plane goes on dividing fragments after the cutter is gone,
// and each pass of a tool leaves its own strip of a flat floor. So now and then a merge glues the
// coplanar fragments around its cuts, and divides their true outline anew if that gives clearly
// fewer. The solid stays the same, whole triangles are left alone, and named faces keep their
// origins.
#pragma once

#include <span>

#include "merge/outcome.hpp"
#include "runtime/job.hpp"

namespace cleave {

class Regluing {
 public:
  // `fragments` are distinct faces of one solid.
  Regluing(Vector<Face> fragments, Job& job);

  [[nodiscard]] bool replaces(Face face) const {
    const auto same = [&](std::uint32_t index) { return replaced_[index].same_as(face); };
    return !replaced_.empty() && table_.find(face.hash(), same) != IndexTable::absent;
  }

  // What replaces them. These live as long as the regluing does.
  [[nodiscard]] std::span<const Face> new_faces() const { return new_faces_.faces(); }

 private:
  void reglue(std::span<const Face> fragments, bool keep_origins, Job& job);

  Vector<Face> replaced_;
  IndexTable table_;
  NewFaces new_faces_;
};

}  // namespace cleave
