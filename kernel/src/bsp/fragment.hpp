#pragma once

#include "geometry/polygon.hpp"

namespace cleave {

// A convex piece of an input triangle that outlives the merge that cut it. It owns its corners,
// which lie after it in memory, and keeps alive every plane that they name.
class alignas(8) Fragment : public Counted<Fragment> {
 public:
  // Every plane that `polygon` names must be on the heap.
  static Ref<Fragment> create(const Polygon& polygon);
  static void destroy(const Fragment* fragment);

  [[nodiscard]] Polygon polygon() const {
    return {support_, {reinterpret_cast<const Corner*>(this + 1), size_}};
  }
  [[nodiscard]] const Box& box() const { return box_; }

 private:
  explicit Fragment(const Polygon& polygon);

  std::uint32_t size_;
  const Plane* support_;
  Box box_;
};

}  // namespace cleave
