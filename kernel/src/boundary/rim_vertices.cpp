#include "boundary/rim_vertices.hpp"

#include "cleave/error.hpp"
#include "geometry/predicates.hpp"

namespace cleave {
namespace {

constexpr std::size_t entries_per_task = 512;

}  // namespace

RimVertices::RimVertices(std::span<const Patch* const> patches, std::uint32_t first, Job& job)
    : first_(first) {
  for (const Patch* patch : patches) starts_.push_back(starts_.back() + patch->vertices.size());
  if (first + starts_.back() >= UINT32_MAX) {
    throw Error(ErrorCode::limit_exceeded, "the solid has more vertices than a mesh can index");
  }
  entries_.resize(starts_.back());
  Vector<std::uint32_t> hashes(entries_.size());
  const std::size_t chunk = 1 + 8 * entries_per_task * patches.size() / (entries_.size() + 1);
  job.for_chunks(patches.size(), chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t own = begin; own < end; ++own) {
      const Patch& patch = *patches[own];
      for (std::size_t i = 0; i < patch.vertices.size(); ++i) {
        entries_[starts_[own] + i] = {patch.vertices[i], &patch.rounded[i]};
        hashes[starts_[own] + i] = patch.rounded[i].hash;
      }
    }
  });
  find_earlier(hashes, job);
  distinct_.reserve(entries_.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const bool is_new = numbers_[i] == i;
    numbers_[i] =
        is_new ? static_cast<std::uint32_t>(first + distinct_.size()) : numbers_[numbers_[i]];
    if (is_new) distinct_.push_back(static_cast<std::uint32_t>(i));
  }
}

Vector<std::uint8_t> RimVertices::append_to(Mesh& mesh) const {
  Vector<std::uint8_t> inexact(distinct_.size(), 1);
  for (const std::uint32_t i : distinct_) mesh.vertices.push_back(to_vec3(entries_[i].rounded->at));
  for (std::size_t i = 0; i < entries_.size(); ++i)
    inexact[numbers_[i] - first_] &= entries_[i].rounded->is_exact ? 0 : 1;
  return inexact;
}

inline bool RimVertices::are_same(std::uint32_t i, std::uint32_t j) const {
  if (entries_[i].rounded->at != entries_[j].rounded->at) return false;
  if (entries_[i].rounded->is_exact && entries_[j].rounded->is_exact) return true;
  return same_point(entries_[i].exact(), entries_[j].exact());
}

[[gnu::always_inline]] inline void RimVertices::fetch_entry(std::uint32_t far,
                                                            std::uint32_t near) const {
  if (far != IndexTable::absent) __builtin_prefetch(&entries_[far]);
  if (near == IndexTable::absent) return;
  __builtin_prefetch(entries_[near].rounded);
  __builtin_prefetch(entries_[near].vertex);
}

// Sets numbers_ to an earlier entry that is the same point as each, or else to its own index.
// Equal points round alike, so each is first chained to the latest entry of its hash.
void RimVertices::find_earlier(std::span<const std::uint32_t> hashes, Job& job) {
  constexpr std::uint32_t lead = 16;
  const auto count = static_cast<std::uint32_t>(hashes.size());
  const auto spread = [&](std::uint32_t i) { return std::uint64_t{hashes[i]} << 32; };
  Vector<std::uint32_t> earlier(count);
  IndexTable table(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    job.checkpoint();
    table.fetch(spread(std::min(i + lead, count - 1)));
    earlier[i] = table.replace(spread(i), i,
                               [&](std::uint32_t other) { return hashes[other] == hashes[i]; });
  }
  numbers_.resize(count);
  job.for_chunks(count, entries_per_task, [&](std::size_t begin, std::size_t end) {
    for (auto i = static_cast<std::uint32_t>(begin); i < end; ++i) {
      fetch_entry(earlier[std::min(i + lead, count - 1)],
                  earlier[std::min(i + lead / 2, count - 1)]);
      std::uint32_t other = earlier[i];
      while (other != IndexTable::absent && !are_same(other, i)) other = earlier[other];
      numbers_[i] = std::min(other, i);
    }
  });
}

}  // namespace cleave
