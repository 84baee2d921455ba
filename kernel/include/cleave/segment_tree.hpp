#pragma once

#include "cleave/bsp_tree.hpp"
#include "cleave/region.hpp"

namespace cleave {

struct LineSegment {
  Vec2 from, to;
};

/// An input segment or a piece of one, in its direction. Ends made by splitting are rounded.
struct TreeSegment {
  std::uint32_t source;  ///< The index of the input segment.
  LineSegment segment;
};

/// A BSP tree of line segments in the plane, which may cross, touch and overlap. It is a BspTree in
/// one dimension fewer, with the same guarantees and errors.
class SegmentTree {
 public:
  /// Segments of no length are left out.
  [[nodiscard]] static SegmentTree from_segments(std::span<const LineSegment> segments,
                                                 const TreeOptions& options = {},
                                                 const Context& context = {});

  void back_to_front(const Vec2& eye, const std::function<void(const TreeSegment&)>& visit) const;
  bool front_to_back(const Vec2& eye, const std::function<bool(const TreeSegment&)>& visit) const;

  /// The nodes, statistics and Graphviz dump. In this tree each segment is a face that stands on
  /// z = 0, with its front to the segment's right, and every plane is upright.
  [[nodiscard]] const BspTree& upright() const { return upright_; }

 private:
  explicit SegmentTree(BspTree upright) : upright_(std::move(upright)) {}

  BspTree upright_;
};

}  // namespace cleave
