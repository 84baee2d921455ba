#include "merge/face_tree.hpp"

namespace cleave {
namespace {

// Cutters around a convex hole all lie on one side of each other, which makes their own planes
// quadratic. Above this many, a wall halves them first.
constexpr std::size_t many_cutters = 20;
constexpr std::size_t worth_fences = 6;

Box box_of(std::span<const Cutter> cutters) {
  Box box = Box::nothing();
  for (const Cutter& cutter : cutters) {
    for (const Vertex* end : cutter.ends) box.include(end->box());
  }
  return box;
}

}  // namespace

inline FaceTree::Region FaceTree::start(const Polygon& face, std::span<const Cutter> cutters) {
  arena_.reset();
  regions_.clear();
  pieces_.clear();
  walls_.clear();
  fenced_.clear();
  support_ = face.support;

  cutters_.reserve(2 * cutters.size());
  cutters_.assign(cutters.begin(), cutters.end());
  Region region = {nullptr, 0, 0, {Label::unknown, Label::unknown}, true};
  region.set_outline(face);
  return region;
}

std::optional<std::array<FaceTree::Half, 2>> FaceTree::bisect(const Polygon& face,
                                                              std::span<const Cutter> cutters) {
  Region back = start(face, cutters);
  if (!halve(back) || regions_.empty()) return std::nullopt;
  return {{{{polygon_of(regions_[0]), {cutters_.data(), back.first_cutter}},
            {polygon_of(back), cutters_of(back)}}}};
}

std::span<const Piece> FaceTree::cut(const Polygon& face, std::span<const Cutter> cutters) {
  Region region = start(face, cutters);
  pieces_.reserve(2 * cutters.size());
  while (true) {
    job_.checkpoint();
    const std::size_t count = cutters_of(region).size();
    if (count >= worth_fences && region.wants_fences) fence_in(region);
    if (count == 0) {
      add_piece(polygon_of(region), region.labels);
      if (regions_.empty()) break;
      region = regions_.back();
      regions_.pop_back();
    } else if (count <= many_cutters || !halve(region)) {
      // A scrambled choice keeps the expected depth low whatever the order of the cutters.
      const Cutter& cutter =
          cutters_of(region)[(mix_hash(pieces_.size(), count) >> 32) * count >> 32];
      split_region(region, *cutter.plane, Sides(polygon_of(region), *cutter.plane, arena_),
                   &cutter);
    }
  }
  label_fenced_pieces();
  return pieces_;
}

inline void FaceTree::add_piece(const Polygon& polygon, std::array<Label, 2> labels) {
  Piece& piece = pieces_.emplace_back();
  piece.polygon.support = support_;
  piece.polygon.corners = {polygon.corners.data(), polygon.size()};
  piece.labels = labels;
}

// The planes of a small tool would slice a large face from edge to edge, and every later cut nearby
// would meet those slivers. So the parts far from the cutters are split off first.
void FaceTree::fence_in(Region& region) {
  const Box box = box_of(cutters_of(region)), face = polygon_of(region).box();
  const double width = max_norm(box.size());
  const int normal_axis = support_->dominant_axis();
  for (const int axis : {next_axis(normal_axis), last_axis(normal_axis)}) {
    for (const int direction : {-1, 1}) {
      const double edge = direction < 0 ? box.low[axis] : box.high[axis];
      const double end = direction < 0 ? face.low[axis] : face.high[axis];
      const double value = edge + direction * 0.1309 * width;
      if (std::abs(end - edge) < 1.5 * width || value == edge) continue;
      const Plane& wall = *walls_.emplace_back(Ref<Plane>::make(axis, value));
      const Halves halves = split(polygon_of(region), wall, arena_);
      const Polygon& far = direction < 0 ? halves.back : halves.front;
      if (far.empty()) continue;
      fenced_.push_back({pieces_.size(), Line::cut(wall)});
      add_piece(far, region.labels);
      region.set_outline(direction < 0 ? halves.front : halves.back);
    }
  }
}

// No cutter meets a fence, so a piece beyond one has the labels of any piece along its other side.
// Those come next in the list.
void FaceTree::label_fenced_pieces() {
  for (std::size_t i = fenced_.size(); i-- > 0;) {
    const auto [index, fence] = fenced_[i];
    const auto borders_fence = [fence = fence](const Piece& piece) {
      return std::ranges::contains(piece.polygon.corners, fence, &Corner::line);
    };
    const std::span<const Piece> later = std::span(pieces_).subspan(index + 1);
    const auto beside = std::ranges::find_if(later, borders_fence);
    if (beside != later.end()) pieces_[index].labels = beside->labels;
  }
}

// Splits by a wall near the median of the cutters, if that leaves clearly fewer on each side.
bool FaceTree::halve(Region& region) {
  constexpr std::size_t most_samples = 31;
  const std::span<const Cutter> cutters = cutters_of(region);
  const std::size_t count = cutters.size(), samples = std::min(count, most_samples);
  std::array<Point, most_samples> middles;
  Box range = Box::nothing();
  for (std::size_t i = 0; i < samples; ++i) {
    const auto& [from, to] = cutters[i * count / samples].ends;
    range.include(middles[i] = from->at + scaled(to->at - from->at, 0.4691));
  }
  const int axis = dominant_axis(range.size());
  std::array<double, most_samples> values = {};
  for (std::size_t i = 0; i < samples; ++i) values[i] = middles[i][axis];
  std::nth_element(values.data(), &values[samples / 2], values.data() + samples);
  const double value = values[samples / 2];
  std::size_t low = 0, high = 0;
  for (const Cutter& cutter : cutters) {
    const auto [least, most] = std::minmax(cutter.ends[0]->at[axis], cutter.ends[1]->at[axis]);
    low += least <= value ? 1 : 0;
    high += most >= value ? 1 : 0;
  }
  if (4 * std::max(low, high) > 3 * count) return false;
  const Plane& wall = *walls_.emplace_back(Ref<Plane>::make(axis, value));
  const Sides sides(polygon_of(region), wall, arena_);
  if (sides.straddles()) split_region(region, wall, sides, nullptr);
  return sides.straddles();
}

// `own` is the cutter whose plane this is, if any. The front half waits, and `region` becomes the
// back.
void FaceTree::split_region(Region& region, const Plane& plane, const Sides& sides,
                            const Cutter* own) {
  const Polygon polygon = polygon_of(region);
  const std::size_t count = cutters_of(region).size();
  const std::size_t own_index = own != nullptr ? own - cutters_of(region).data() : count;
  cutters_.resize(cutters_.size() + count);
  Cutter *const front = cutters_of(region).data(), *const back = front + count;
  std::size_t front_count = 0, back_count = 0;
  std::array<bool, 2> layer_is_cut = {};
  in_plane_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const Cutter cutter = front[i];
    for (int layer = 0; layer < 2; ++layer) layer_is_cut[layer] |= cutter.jumps[layer] != 0;
    if (i == own_index) {
      in_plane_.push_back(cutter);
      continue;
    }
    const int first = side(*cutter.ends[0], plane), second = side(*cutter.ends[1], plane);
    if (first == 0 && second == 0) {
      const std::int8_t* ahead = std::find(sides.of_corner, sides.of_corner + polygon.size(), 1);
      const int alike = side(polygon[ahead - sides.of_corner], *cutter.plane);
      for (std::int8_t& jump : in_plane_.emplace_back(cutter).jumps) {
        jump = static_cast<std::int8_t>(jump * alike);
      }
    } else if (first != -second) {
      (first + second > 0 ? front[front_count++] : back[back_count++]) = cutter;
    } else {
      const Vertex* middle =
          arena_.copy(Vertex::crossing(*polygon.support, Line::cut(*cutter.plane), plane));
      (front[front_count++] = cutter).ends[first > 0 ? 1 : 0] = middle;
      (back[back_count++] = cutter).ends[first > 0 ? 0 : 1] = middle;
    }
  }

  std::array<Label, 2> front_labels = region.labels, back_labels = front_labels;
  for (int layer = 0; layer < 2; ++layer) {
    if (!layer_is_cut[layer]) continue;
    const int jump = net_jump(layer);
    front_labels[layer] = jump == 0 ? Label::unknown : jump > 0 ? Label::outside : Label::inside;
    back_labels[layer] = jump == 0 ? Label::unknown : jump > 0 ? Label::inside : Label::outside;
  }
  const std::span known(arena_.array<const Vertex*>(2 * in_plane_.size()), 2 * in_plane_.size());
  for (std::size_t i = 0; i < known.size(); ++i) known[i] = in_plane_[i / 2].ends[i % 2];
  const Halves halves = split(polygon, plane, sides, arena_, known);
  if (front_count == 0) {
    add_piece(halves.front, front_labels);
  } else {
    Region& waiting =
        regions_.emplace_back() = {nullptr, 0, region.first_cutter, front_labels, own == nullptr};
    waiting.set_outline(halves.front);
  }
  for (std::size_t i = 0; i < back_count; ++i) front[front_count + i] = back[i];
  region = {nullptr, 0, static_cast<std::uint32_t>(region.first_cutter + front_count), back_labels,
            own == nullptr};
  region.set_outline(halves.back);
  cutters_.resize(region.first_cutter + back_count);
}

// The jump across some stretch of the splitting line, or 0 if it is 0 everywhere. Opposite cutters
// cancel where the other solid only touches the face with an edge. If stretches disagree, both
// halves hold more cutters, and the labels are replaced further down.
int FaceTree::net_jump(int layer) {
  bool rises = false, falls = false;
  for (const Cutter& cutter : in_plane_) {
    rises |= cutter.jumps[layer] > 0;
    falls |= cutter.jumps[layer] < 0;
  }
  if (!rises || !falls) return (rises ? 1 : 0) - (falls ? 1 : 0);

  struct Step {
    const Vertex* at;
    int change;
  };
  const int axis = separating_axis(*in_plane_[0].ends[0], *in_plane_[0].ends[1]);
  const std::span steps(arena_.array<Step>(2 * in_plane_.size()), 2 * in_plane_.size());
  for (std::size_t i = 0; i < in_plane_.size(); ++i) {
    const auto& [from, to] = in_plane_[i].ends;
    const int change = in_plane_[i].jumps[layer] * compare(*to, *from, axis);
    steps[2 * i] = {from, change};
    steps[2 * i + 1] = {to, -change};
  }
  std::ranges::sort(steps,
                    [&](const Step& a, const Step& b) { return compare(*a.at, *b.at, axis) < 0; });
  int jump = 0;
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
    jump += steps[i].change;
    if (jump != 0 && compare(*steps[i].at, *steps[i + 1].at, axis) != 0) return jump;
  }
  return 0;
}

}  // namespace cleave
