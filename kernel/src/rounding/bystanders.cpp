// The moved triangles go down the solid's own tree, so faces far from the cuts are never looked at.
#include "rounding/bystanders.hpp"

#include <atomic>

#include "bsp/partition.hpp"
#include "mesh/float_bounds.hpp"
#include "mesh/separation.hpp"

namespace cleave {
namespace {

// Whether the triangles are further apart than `move` along each axis could close.
bool stay_apart(const Corners& first, const Corners& second, double move) {
  double size = 0;
  for (int k = 0; k < 3; ++k)
    size = std::max({size, max_norm(first[k] - first[0]), max_norm(second[k] - first[0])});
  const Separation<double> separation(first, second, move + 0x1p-48 * size, underflow_error);
  return size < 0x1p200 && (separation.by_faces() > 0 || separation.askew() > 0);
}

// The same for all but a corner that they share. Triangles meet beyond that only if the far edge of
// one meets the other.
bool part_at_corner(const Corners& first, const Corners& second, double move) {
  const auto far_part = [](Corners p, std::size_t corner) {
    p[corner] = centroid_of(p);
    return p;
  };
  for (std::size_t i = 0; i < 9; ++i) {
    if (first[i / 3] != second[i % 3]) continue;
    return stay_apart(far_part(first, i / 3), second, move) &&
           stay_apart(first, far_part(second, i % 3), move);
  }
  return false;
}

class BystanderSearch {
 public:
  BystanderSearch(const Faces& band, double move, const Tree& tree, const WholeTriangles& whole,
                  Job& job)
      : band_(band),
        move_(move),
        whole_(whole),
        job_(job),
        centre_(tree.node()->bounds.centre()),
        scale_(0.99 / max_norm(tree.node()->bounds.size())),
        margin_(static_cast<float>(1.01 * move * scale_)) {}

  bool search(const Tree& tree, std::span<const std::uint8_t> moved) {
    Vector<std::uint32_t> faces;
    faces.reserve(band_.size());
    boxes_.resize(band_.size());
    for (std::uint32_t face = 0; face < band_.size(); ++face) {
      if (moved[face] == 0) continue;
      const Corners p = band_[face];
      boxes_[face] = FloatBox::around(local(p)).widened(margin_);
      faces.push_back(face);
    }
    descend(tree, Box::everything(), faces);
    return !near_;
  }

 private:
  static constexpr std::size_t run = 8;

  [[nodiscard]] Lanes local(const Point& p) const { return to_lanes(scaled(p - centre_, scale_)); }

  [[nodiscard]] FloatTriangle local(const Corners& p) const {
    return {local(p[0]), local(p[1]), local(p[2])};
  }

  // Moves the faces that may meet `tree` to the front, and returns them.
  std::span<std::uint32_t> select(const Tree& tree, std::span<std::uint32_t> faces) const {
    if (tree.is_cell()) return {};
    const Lanes low = local(tree.node()->bounds.low), high = local(tree.node()->bounds.high);
    const FloatBox box = FloatBox::around({low, high, high});
    // A long triangle's box meets far more nodes than the triangle does.
    const float long_girth = tree.count() > 64 ? 2 * box.girth() : 4;
    std::size_t count = 0;
    for (std::uint32_t& face : faces) {
      bool meets = boxes_[face].meets(box);
      if (boxes_[face].girth() > long_girth)
        meets = meets && TriangleSlabs(local(band_[face]), margin_).meets(box);
      std::swap(faces[count], face);
      count += meets ? 1 : 0;
    }
    return faces.first(count);
  }

  void descend(Tree tree, const Box& cell, std::span<std::uint32_t> faces) {
    constexpr std::size_t worth_a_task = 1024, worth_a_wall = 256;
    if (faces.empty() || near_.load(std::memory_order_relaxed)) return;
    job_.checkpoint();
    if (tree.is_pending() && std::min(tree.count(), faces.size()) > worth_a_wall &&
        tree.node()->interior > tree.count() / 4) {
      bool remember = false;
      tree = expanded(tree, cell, remember);
    }
    if (tree.is_cell()) return;
    if (tree.is_pending()) return search_leaf(*tree.node(), faces);
    const Wall wall = tree.node()->wall;
    const Tree low = tree.low(), high = tree.high();
    if (faces.size() < worth_a_task) {
      descend(low, wall.below(cell), select(low, faces));
      return descend(high, wall.above(cell), select(high, faces));
    }
    Vector<std::uint32_t> copy(faces.begin(), faces.end());
    job_.fork(
        true, [&] { descend(low, wall.below(cell), select(low, faces)); },
        [&] { descend(high, wall.above(cell), select(high, copy)); });
  }

  void search_leaf(const Node& node, std::span<const std::uint32_t> faces) {
    // Faces that are neighbours in the band mostly are in space too.
    Arena scratch;
    const std::span runs(scratch.array<FloatBox>(faces.size() / run + 1),
                         (faces.size() + run - 1) / run);
    for (std::size_t i = 0; i < faces.size(); ++i) {
      if (i % run == 0) runs[i / run] = boxes_[faces[i]];
      runs[i / run].include(boxes_[faces[i]]);
    }
    FloatBox all = runs[0];
    for (const FloatBox& box : runs) all.include(box);
    const Source* source = nullptr;
    const std::uint8_t* states = nullptr;
    for (std::size_t i = 0; i < node.count; ++i) {
      fetch_triangle_ahead(node.faces(), i);
      const Face other = node.faces()[i];
      if (other.is_fragment()) continue;
      const SourceTriangle& triangle = other.triangle();
      if (&triangle.source() != source) {
        source = &triangle.source();
        states = whole_.states_of(*source);
      }
      if (WholeTriangles::is_seam(states[triangle.index])) continue;
      const Corners p = source->points_of(triangle);
      const FloatBox box = FloatBox::around(local(p));
      if (box.meets(all) && !clears(p, box, faces, runs)) near_ = true;
    }
  }

  [[nodiscard]] bool clears(const Corners& bystander, const FloatBox& box,
                            std::span<const std::uint32_t> faces,
                            std::span<const FloatBox> runs) const {
    std::optional<TriangleSlabs> slabs;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (!runs[i].meets(box)) continue;
      for (const std::uint32_t face :
           faces.subspan(i * run, std::min(run, faces.size() - i * run))) {
        if (!boxes_[face].meets(box)) continue;
        if (!slabs) slabs.emplace(local(bystander), margin_);
        const Corners p = band_[face];
        if (slabs->meets(local(p)) && !stay_apart(p, bystander, move_) &&
            !part_at_corner(p, bystander, move_))
          return false;
      }
    }
    return true;
  }

  const Faces& band_;
  double move_;
  const WholeTriangles& whole_;
  Job& job_;
  Point centre_;
  double scale_;
  float margin_;  // The move, scaled.
  Vector<FloatBox> boxes_;
  std::atomic<bool> near_ = false;
};

}  // namespace

bool clears_bystanders(const Faces& band, std::span<const std::uint8_t> moved, double move,
                       const Tree& tree, const WholeTriangles& whole, Job& job) {
  return BystanderSearch(band, move, tree, whole, job).search(tree, moved);
}

}  // namespace cleave
