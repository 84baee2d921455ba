// A solid's tree as points and rays walk it: the same walls, continued by the same partition, but
// packed small, with empty space cut off, and grown only where queries go. Walking takes no lock
// and touches no reference count. No answer depends on how far it has grown.
#pragma once

#include <deque>
#include <mutex>

#include "bsp/tree.hpp"
#include "cleave/probes.hpp"
#include "query/ray_sieve.hpp"

namespace cleave {

class QueryTree {
 public:
  explicit QueryTree(const Tree& tree) { set(root_, tree, Box::everything(), 0, 0); }

  [[nodiscard]] Location classify(const Point& point) const;
  void classify(std::span<const Vec3> points, Location* locations) const;
  [[nodiscard]] std::optional<RayHit> raycast(const Point& origin, const Point& direction) const;

 private:
  static constexpr int deepest = 160;

  // Outside or inside, which are odd; a Fork's address; or a tagged Leaf's or RaySieve's.
  using Slot = std::atomic<std::uintptr_t>;
  static constexpr std::uintptr_t outside = 1, inside = 3, leaf_tag = 2, sieve_tag = 4, tags = 7;

  struct alignas(32) Fork {
    Wall wall;
    std::array<Slot, 2> sides;
  };

  struct Leaf {
    Tree tree;
    Box cell;
    int depth, stalls;
    // A long list is divided before any query reads it, and can then be freed.
    bool is_long;
    std::atomic<bool> is_last = false;
    std::atomic<std::uint8_t> visits = 0;
  };

  // NOLINTBEGIN(*-int-to-ptr)
  static Fork& fork_at(std::uintptr_t bits) { return *reinterpret_cast<Fork*>(bits); }
  static Leaf& leaf_at(std::uintptr_t bits) { return *reinterpret_cast<Leaf*>(bits - leaf_tag); }
  static const RaySieve& sieve_at(std::uintptr_t bits) {
    return *reinterpret_cast<const RaySieve*>(bits - sieve_tag);
  }
  static void prefetch(std::uintptr_t bits) { __builtin_prefetch(reinterpret_cast<void*>(bits)); }
  // NOLINTEND(*-int-to-ptr)

  // What `slot` holds, after growing it if that is due. A leaf is then pending.
  std::uintptr_t enter(Slot& slot) const {
    const std::uintptr_t bits = slot.load(std::memory_order_acquire);
    return (bits & tags) == leaf_tag ? visit(slot, leaf_at(bits)) : bits;
  }
  std::uintptr_t visit(Slot& slot, Leaf& leaf) const;
  // Puts a sieve in place of a leaf that will not be divided.
  std::uintptr_t sift(Slot& slot, Leaf& leaf) const;
  [[nodiscard]] Location classify_from(Slot& start, const Point& point) const;
  void grow(Slot& slot, Leaf& leaf) const;
  void set(Slot& slot, Tree tree, const Box& cell, int depth, int stalls) const;

  mutable Slot root_;
  mutable std::array<std::mutex, 16> growing_;
  mutable std::mutex storing_;
  mutable std::deque<Fork> forks_;
  mutable std::deque<Leaf> leaves_;
  mutable Arena sieves_;
};

// Whether `point`, which lies in the polygon's plane, is in it or on its outline.
bool covers(const Polygon& polygon, const Vertex& point);

// Where the line through `origin` along `direction` meets `plane`, rounded. It must do so in a
// point.
Point line_crossing(const Point& origin, const Point& direction, const Plane& plane);

// The sign of the normal's product with `direction`.
int slope_of(const Plane& plane, const Point& direction);

}  // namespace cleave
