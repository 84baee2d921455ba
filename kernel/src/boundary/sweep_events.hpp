// The corners of coplanar fragments, in the order in which a line that sweeps their plane meets
// them. Most inner edges cancel beforehand (small_outline.hpp).
#pragma once

#include <span>

#include "bsp/face.hpp"
#include "runtime/job.hpp"

namespace cleave {

// A corner of a loop that has the face on its left, as seen from outside.
struct SweepEvent {
  const Vertex* vertex;  // Equal points have one address.
  Line arriving, leaving;
  std::int32_t to_before, to_after;  // How far its neighbours are from it in memory.
  std::uint32_t rank;                // The place in the order at which the next point begins.
  std::uint32_t hint;                // For the sweep's own use; it starts as UINT32_MAX.

  [[nodiscard]] SweepEvent& before() { return this[to_before]; }
  [[nodiscard]] SweepEvent& after() { return this[to_after]; }
};

class SweepEvents {
 public:
  struct Entry {
    double least, most;  // Bounds on slanted().
    SweepEvent* event;
  };

  // The order is that of compare_slanted() for the axes `u` and `v`. It lasts until the next call.
  std::span<const Entry> sorted(std::span<const Face> fragments, int u, int v, Job& job);

  // Asks the processor for what lies a little past `place`: the line meets a large face's corners
  // in no order that it could foresee. GCC drops a call that does nothing but prefetch.
  [[gnu::always_inline]] void fetch_ahead(std::size_t place) const {
    if (place + 2 * lead >= order_.size() || order_.size() < fit_the_cache) return;
    const auto* const far = reinterpret_cast<const char*>(order_[place + 2 * lead].event);
    constexpr int size = sizeof(SweepEvent);  // Its neighbours mostly lie beside it.
    for (const int offset : {-size, size / 2, 2 * size - 1}) __builtin_prefetch(far + offset);
    SweepEvent& near = *order_[place + lead].event;
    const bool leaves = near.after().rank > near.rank;
    fetch((leaves ? near.after() : near.before()).vertex);
    fetch(near.vertex);
    __builtin_prefetch(&(leaves ? near.leaving : near.arriving).plane().estimate());
  }

 private:
  static constexpr std::size_t lead = 12, fit_the_cache = 4096;

  [[gnu::always_inline]] static void fetch(const Vertex* vertex) {
    __builtin_prefetch(&vertex->at);
    __builtin_prefetch(&vertex->index);
  }

  struct Part {
    Vector<SweepEvent> events;
    Vector<Entry> entries;
  };

  void list(std::span<const Face> fragments, Part& part) const;
  void rank_run(std::size_t begin, std::size_t end);

  int u_ = 0, v_ = 0;
  Vector<Part> parts_;
  Vector<Entry> order_;
};

}  // namespace cleave
