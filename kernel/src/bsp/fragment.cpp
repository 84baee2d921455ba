#include "bsp/fragment.hpp"

namespace cleave {
namespace {

// One of the allocator's own sizes. Larger blocks are hardly faster, and hold on to more of the
// dead.
constexpr std::size_t block_bytes = 4032;

std::size_t most_bytes_for(const Polygon& polygon) {
  return sizeof(Fragment) + sizeof(void*) +
         polygon.size() * (sizeof(Corner) + sizeof(Vertex) + 4 * sizeof(void*));
}

}  // namespace

void FragmentBlock::destroy(const FragmentBlock* block) {
  const auto* const start = reinterpret_cast<const std::byte*>(block);
  for (std::size_t at = block->end_; at < block->bytes_; at += sizeof(void*)) {
    (*reinterpret_cast<const Plane* const*>(start + at))->release();
  }
  deallocate(const_cast<FragmentBlock*>(block), block->bytes_);
}

void FragmentWriter::start_block(std::size_t least_bytes) {
  const std::size_t bytes = std::max(block_bytes, sizeof(FragmentBlock) + least_bytes);
  auto* const block = ::new (allocate(bytes)) FragmentBlock(bytes);
  blocks_.push_back(Ref<FragmentBlock>::adopt(block));
  block_ = block;
  used_ = sizeof(FragmentBlock);
  kept_ = {};
  forget_vertices();
}

inline void FragmentWriter::keep(const Plane& plane) {
  const Plane* const first = &plane.first_of_batch();
  const Plane*& slot = kept_[hash_of_address(first) >> 59];
  if (slot == first) return;
  slot = first;
  first->retain();
  block_->end_ -= sizeof(void*);
  *reinterpret_cast<const Plane**>(at(block_->end_)) = first;
}

const Fragment& FragmentWriter::add(const Polygon& polygon) {
  const std::size_t most_bytes = most_bytes_for(polygon);
  if (block_ == nullptr || used_ + most_bytes > block_->end_) start_block(most_bytes);
  keep(*polygon.support);

  auto* const fragment = ::new (at(used_)) Fragment;
  fragment->size_ = static_cast<std::uint32_t>(polygon.size());
  fragment->offset_ = static_cast<std::uint32_t>(used_);
  fragment->support_ = polygon.support;
  fragment->box_ = polygon.box();
  auto* next_corner = reinterpret_cast<Corner*>(fragment + 1);
  auto* next_vertex = reinterpret_cast<Vertex*>(next_corner + polygon.size());
  for (const auto& [vertex, line] : polygon.corners) {
    Copy& slot = copies_[hash_of_address(vertex) >> 60];

    if (slot.original != vertex || slot.epoch != epoch_) {
      slot = {vertex, ::new (next_vertex++) Vertex(*vertex), epoch_};
      for (const Plane* plane : vertex->planes) keep(*(plane != nullptr ? plane : polygon.support));
    }
    keep(line.plane());
    *next_corner++ = {slot.copy, line};
  }
  used_ = static_cast<std::size_t>(reinterpret_cast<std::byte*>(next_vertex) - at(0));
  return *fragment;
}

void FragmentWriter::take(FragmentWriter& other) {
  blocks_.insert(blocks_.end(), std::make_move_iterator(other.blocks_.begin()),
                 std::make_move_iterator(other.blocks_.end()));
  other = {};
}

}  // namespace cleave
