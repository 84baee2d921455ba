#include "merge/reglue.hpp"

#include "boundary/coplanar_groups.hpp"
#include "boundary/sweep.hpp"
#include "merge/face_tree.hpp"

namespace cleave {
namespace {

constexpr std::size_t fewest_fragments = 8;

class Divider {
 public:
  explicit Divider(Job& job) : sweep_(job), tree_(job) {}

  // Convex pieces that cover just what `group` covers; none, unless they are clearly fewer.
  std::span<const FatedPiece> divide(std::span<const Face> group) {
    if (group.size() < fewest_fragments) return {};
    patch_.vertices.clear();
    patch_.outline.clear();
    lines_.clear();
    planes_.clear();
    pieces_.clear();
    arena_.reset();
    const Plane& support = *group[0].fragment().polygon().support;
    if (!sweep_.trace(group, patch_, lines_)) return {};
    double length = 0, outline_length = 0;
    for (const Face face : group) length += max_norm(face.fragment().box().size());
    for (const auto& [from, to] : patch_.outline) {
      outline_length += max_norm(patch_.vertices[to]->at - patch_.vertices[from]->at);
    }
    // Each reflex corner costs about one piece. Long slivers are dear too: they lie in many cells.
    const bool many = 5 * group.size() >= 8 * (reflex_corners(support, group[0].orientation()) + 2);
    if (!many && length < 3 * outline_length) return {};

    const Polygon frame = frame_around(group, support);
    cutters_.clear();
    for (std::size_t i = 0; i < lines_.size(); ++i) add_cutter(frame, i, group[0].orientation());
    for (const Piece& piece : tree_.cut(frame, cutters_)) {
      if (piece.labels[0] == Label::unknown) return {};
      if (piece.labels[0] == Label::inside) pieces_.push_back({piece.polygon, Fate::kept});
    }
    double new_length = 0;
    for (const FatedPiece& piece : pieces_) new_length += max_norm(piece.polygon.box().size());
    const bool fewer = 4 * pieces_.size() <= 3 * group.size();
    const bool shorter = 2 * new_length < length && pieces_.size() < 2 * group.size();
    return fewer || shorter ? pieces_ : std::span<const FatedPiece>();
  }

 private:
  std::size_t reflex_corners(const Plane& support, int orientation) {
    const int axis = support.dominant_axis(), outwards = support.normal_sign(axis) * orientation;
    auto* const next = arena_.array<std::uint32_t>(patch_.vertices.size());
    for (const auto& [from, to] : patch_.outline) next[from] = to;
    return static_cast<std::size_t>(std::ranges::count_if(patch_.outline, [&](const Edge& edge) {
      const auto& at = patch_.vertices;
      return turn_filtered(*at[edge[0]], *at[edge[1]], *at[next[edge[1]]], axis) != outwards;
    }));
  }

  Polygon frame_around(std::span<const Face> group, const Plane& support) {
    Box box = Box::nothing();
    for (const Face face : group) box.include(face.fragment().box());
    box = padded(box);
    std::array<Triple<const Plane*>, 2> walls;
    for (int axis = 0; axis < 3; ++axis) {
      walls[0][axis] = planes_.emplace_back(Ref<Plane>::make(axis, box.low[axis])).get();
      walls[1][axis] = planes_.emplace_back(Ref<Plane>::make(axis, box.high[axis])).get();
    }
    return parallelogram(support, walls, arena_);
  }

  // The inside is on the left of each outline edge, as seen from outside the solid.
  void add_cutter(const Polygon& frame, std::size_t edge, int orientation) {
    const Line line = lines_[edge];
    // A prism's side ends on an edge of the next side, whose own plane then serves.
    const bool needs_fence = line.is_edge() && coplanar(line.plane(), *frame.support);
    const Plane& plane =
        needs_fence ? *planes_.emplace_back(fence_on(line.plane(), line.index())) : line.plane();
    const Vertex &from = *patch_.vertices[patch_.outline[edge][0]],
                 &to = *patch_.vertices[patch_.outline[edge][1]];
    const int axis = frame.support->dominant_axis();
    int jump = 0;
    for (std::size_t i = 0; jump == 0; ++i)
      jump = -side(frame[i], plane) * turn(from, to, frame[i], axis);
    jump *= frame.support->normal_sign(axis) * orientation;
    cutters_.push_back({&plane, {&from, &to}, {static_cast<std::int8_t>(jump), 0}});
  }

  Sweep sweep_;
  FaceTree tree_;
  Arena arena_;
  Patch patch_;
  Vector<Line> lines_;
  Vector<Ref<Plane>> planes_;
  Vector<Cutter> cutters_;
  Vector<FatedPiece> pieces_;
};

}  // namespace

Regluing::Regluing(Vector<Face> fragments, Job& job) {
  const auto named = std::stable_partition(fragments.begin(), fragments.end(),
                                           [](Face face) { return !is_named(face.origin()); });
  reglue({fragments.begin(), named}, false, job);
  reglue({named, fragments.end()}, true, job);
  table_.reset(replaced_.size());
  for (std::uint32_t i = 0; i < replaced_.size(); ++i) {
    table_.add(replaced_[i].hash(), i);
  }
}

void Regluing::reglue(std::span<const Face> fragments, bool keep_origins, Job& job) {
  if (fragments.size() < fewest_fragments) return;
  Box bounds = Box::nothing();
  for (const Face face : fragments) bounds.include(face.fragment().box());
  const CoplanarGroups groups(fragments, bounds, keep_origins, job);
  Vector<std::size_t> large;
  for (std::size_t i = 0; i < groups.buckets().size(); ++i) {
    if (groups.buckets()[i].size() >= fewest_fragments) large.push_back(i);
  }
  struct Part {
    Vector<Face> replaced;
    NewFaces made;
  };
  const std::size_t chunk = 1 + 256 * large.size() / fragments.size();
  Vector<Part> parts((large.size() + chunk - 1) / chunk);
  job.for_chunks(large.size(), chunk, [&](std::size_t begin, std::size_t end) {
    Divider divider(job);
    Part& part = parts[begin / chunk];
    for (std::size_t i = begin; i < end; ++i) {
      groups.for_each_group(large[i], [&](std::span<const Face> group) {
        const std::span<const FatedPiece> pieces = divider.divide(group);
        if (pieces.empty()) return;
        part.made.add(group[0], pieces);
        part.replaced.append_range(group);
      });
    }
  });
  for (Part& part : parts) {
    replaced_.append_range(part.replaced);
    new_faces_.take(part.made);
  }
}

}  // namespace cleave
