#include "bsp/tree.hpp"

namespace cleave {
namespace {

std::size_t bytes_for(std::size_t capacity) { return sizeof(Node) + capacity * sizeof(Face); }

// A block may come up twice: the memory of those seen is short.
Vector<Ref<FragmentBlock>> blocks_of(std::span<const Face> faces) {
  std::array<const FragmentBlock*, 32> seen = {};
  Arena scratch;
  auto* const found = scratch.array<const FragmentBlock*>(faces.size() + 1);
  std::size_t count = 0;
  for (const Face face : faces) {
    if (!face.is_fragment()) continue;
    const FragmentBlock* const block = found[count] = &face.fragment().block();
    count += std::exchange(seen[hash_of_address(block) >> 59], block) != block ? 1 : 0;
  }
  Vector<Ref<FragmentBlock>> blocks(count);
  std::transform(found, found + count, blocks.begin(), Ref<FragmentBlock>::share);
  return blocks;
}

}  // namespace

Tree Tree::join(Wall wall, Tree low, Tree high) {
  if (low.is_cell() && low == high) return low;
  Node* const node = ::new (allocate(bytes_for(0))) Node;
  node->bounds = Box::nothing();
  node->count = low.count() + high.count();
  node->winding = low.winding();
  node->height = 1;
  for (const Node* child : {low.node(), high.node()}) {
    if (child == nullptr) continue;
    node->bounds.include(child->bounds);
    node->height = std::max(node->height, child->height + 1);
  }
  node->wall = wall;
  node->low = std::move(low);
  node->high = std::move(high);
  return Tree(Ref<Node>::adopt(node));
}

// This recurses once a level, and the height of a tree is limited.
void Node::destroy(const Node* node) {
  if (const Node* expanded = node->expansion.load(std::memory_order_acquire)) expanded->release();
  const std::size_t bytes = bytes_for(node->capacity_);
  node->~Node();
  deallocate(const_cast<Node*>(node), bytes);
}

PendingList::PendingList(std::size_t capacity) : node_(::new (allocate(bytes_for(capacity))) Node) {
  node_->capacity_ = capacity;
  node_->count = 0;
}

PendingList::~PendingList() {
  if (node_ != nullptr) node_->release();
}

Tree PendingList::finish(const Summary& summary) && {
  if (summary.count == 0 && (summary.winding == 0 || summary.winding == 1)) {
    return Tree::cell(summary.winding == 1);
  }
  const std::span<const Face> faces(data(), summary.count);
  if (summary.sole_source != nullptr) {
    node_->source_ = Ref<Source>::share(summary.sole_source);
  } else {
    // Holding a source twice is harmless, so a short memory of those seen is enough.
    std::array<const Source*, 4> recent = {};
    std::size_t seen = 0;
    for (const Face face : faces) {
      if (face.is_fragment()) continue;
      const Source* source = &face.triangle().source();
      if (source == recent[0] || source == recent[1] || source == recent[2] ||
          source == recent[3]) {
        continue;
      }
      (seen == 0 ? node_->source_ : node_->other_sources_.emplace_back()) =
          Ref<Source>::share(source);
      recent[seen++ % recent.size()] = source;
    }
  }
  node_->blocks_ = blocks_of(faces.subspan(summary.interior));
  node_->count = summary.count;
  node_->interior = summary.interior;
  node_->winding = summary.winding;
  node_->bounds = summary.bounds;
  return Tree(Ref<Node>::adopt(std::exchange(node_, nullptr)));
}

Tree make_pending(std::span<const Face> faces, const Box& cell, int winding) {
  if (faces.empty()) return Tree::cell(winding > 0);
  PendingList list(faces.size());
  Face *front = list.data(), *back = front + faces.size();
  Box bounds = Box::nothing();
  for (const Face face : faces) {
    const Box box = face.box();
    bounds.include(box);
    *(!face.is_fragment() && holds(cell, box) ? front++ : --back) = face;
  }
  const auto interior = static_cast<std::size_t>(front - list.data());
  return std::move(list).finish({faces.size(), interior, winding, bounds.clipped_to(cell)});
}

}  // namespace cleave
