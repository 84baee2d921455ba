// Finds the fragments that export may join: those that lie in one plane, face the same way and have
// one operand and face id. The pieces of one input triangle always share a group. Those of
// different triangles are matched by a hash of rounded planes and then an exact test; a rare miss
// costs only a few triangles.
#pragma once

#include <span>

#include "bsp/face.hpp"
#include "runtime/grouped.hpp"
#include "runtime/job.hpp"

namespace cleave {

class CoplanarGroups {
 public:
  // With `keep_origins`, pieces of different triangles are joined only if they have a face id.
  CoplanarGroups(std::span<const Face> fragments, const Box& bounds, bool keep_origins, Job& job);

  // Fragments of one hash. Many are divided into islands, so that threads can share them.
  [[nodiscard]] std::span<const std::span<const Face>> buckets() const { return buckets_; }

  void for_each_group(std::size_t bucket, FunctionRef<void(std::span<const Face>)> visit) const;

 private:
  [[nodiscard]] FaceOrigin kind_of(Face face) const;
  void fill_buckets(Job& job);

  bool keep_origins_;
  Grouped<Face> by_hash_;
  Vector<std::span<const Face>> buckets_;
};

}  // namespace cleave
