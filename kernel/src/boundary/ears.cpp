#include "boundary/ears.hpp"

#include "boundary/small_outline.hpp"
#include "geometry/lanes.hpp"

namespace cleave {
namespace {

using Number = SmallOutline::Number;
using Set = SmallOutline::Set;

// A corner has the number of the side that starts at it.
class EarClipper {
 public:
  EarClipper(std::span<SmallOutline::Side> sides, Face face, Patch& patch)
      : sides_(sides),
        patch_(patch),
        axis_(face.fragment().polygon().support->dominant_axis()),
        sign_(face.fragment().polygon().support->normal_sign(axis_) * face.orientation()) {}

  bool triangulate() {
    if (may_touch_itself()) return false;
    for (Set left = UINT64_MAX >> (64 - sides_.size()); left != 0;) {
      if (!triangulate_loop(left)) return false;
    }
    return true;
  }

 private:
  [[nodiscard]] const Vertex& vertex(Number corner) const { return *sides_[corner].start; }

  // Where a corner lies on another side, the loops may run along each other inside the face, and
  // would keep vertices that only a partition made. That takes two triangles' worth of sides.
  [[nodiscard]] bool may_touch_itself() const {
    const std::size_t count = sides_.size();
    if (count < 6) return false;
    double size = 0, error = 0;
    for (const SmallOutline::Side& side : sides_) {
      size = std::max(size, max_norm(side.start->at - sides_[0].start->at));
      error = std::max(error, side.start->error);
    }
    // In units of the size. Spare lanes are far from every side.
    std::array<Lanes, SmallOutline::most_corners / 4> u, v;
    const std::size_t blocks = (count + 3) / 4;
    u[blocks - 1] = v[blocks - 1] = all_lanes(4);
    const double scale = 1 / size;
    for (std::size_t i = 0; i < count; ++i) {
      const Point offset = scaled(sides_[i].start->at - sides_[0].start->at, scale);
      u[i / 4][i % 4] = static_cast<float>(offset[next_axis(axis_)]);
      v[i / 4][i % 4] = static_cast<float>(offset[last_axis(axis_)]);
    }
    const auto slack = static_cast<float>(std::min(8 * error * scale, 1.0)) + 0x1p-21F;
    LaneMask clear = {};
    for (std::size_t from = 0; from < count; ++from) {
      const std::size_t to = sides_[from].next;
      for (std::size_t i = 0; i < blocks; ++i) {
        const Lanes au = u[from / 4][from % 4] - u[i], av = v[from / 4][from % 4] - v[i];
        const Lanes bu = u[to / 4][to % 4] - u[i], bv = v[to / 4][to % 4] - v[i];
        const Lanes doubt =
            slack * (magnitude(au) + magnitude(av) + magnitude(bu) + magnitude(bv) + slack);
        clear -= greater(magnitude(au * bv - av * bu), au * bu + av * bv) > doubt;
      }
    }
    return std::cmp_not_equal(clear[0] + clear[1] + clear[2] + clear[3], count * (4 * blocks - 2));
  }

  // 1 if the turn is certainly to the left, as seen from outside, and -1 if certainly to the right.
  [[nodiscard]] int turn_of(Number a, Number b, Number c) const {
    return turn_filtered(vertex(a), vertex(b), vertex(c), axis_) * sign_;
  }
  [[nodiscard]] int turn_at(Number b) const {
    return turn_of(sides_[b].previous, b, sides_[b].next);
  }

  [[nodiscard]] Set marked(Set hollow, Number b) const {
    return turn_at(b) > 0 ? hollow & ~only(b) : hollow | only(b);
  }

  void unlink(Number b) {
    sides_[sides_[b].previous].next = sides_[b].next;
    sides_[sides_[b].next].previous = sides_[b].previous;
  }

  // Takes one loop from the vertices that are `left`.
  bool triangulate_loop(Set& left) {
    Set corners = 0, hollow = 0;
    bool dropped = false;
    for (Number b = lowest(left); (left & only(b)) != 0; b = sides_[b].next) {
      left &= ~only(b);
      const int turn = turn_at(b);
      if (turn == 0 && lies_on(vertex(sides_[b].next), sides_[sides_[b].previous].line, axis_)) {
        unlink(b);
        dropped = true;
        continue;
      }
      corners |= only(b);
      hollow |= turn > 0 ? 0 : only(b);
      in_patch_[b] = patch_.add(vertex(b));
    }
    int count = 0;
    for (Set rest = corners; rest != 0; rest &= rest - 1, ++count) {
      patch_.outline.push_back({in_patch_[lowest(rest)], in_patch_[sides_[lowest(rest)].next]});
      if (dropped) hollow = marked(hollow, lowest(rest));
    }
    return count >= 3 && clip_ears(lowest(corners), count, hollow);
  }

  [[nodiscard]] bool is_ear(Number b, Set hollow) const {
    const Number a = sides_[b].previous, c = sides_[b].next;
    if ((hollow & only(b)) != 0) return false;
    for (Set rest = hollow & ~only(a) & ~only(c); rest != 0; rest &= rest - 1) {
      const Number other = lowest(rest);
      if ((turn_of(c, a, other) | turn_of(a, b, other) | turn_of(b, c, other)) >= 0) return false;
    }
    return true;
  }

  // `hollow` has the corners that may not be convex.
  bool clip_ears(Number b, int count, Set hollow) {
    for (int tries = count; count > 2; b = sides_[b].next) {
      if (!is_ear(b, hollow)) {
        if (--tries == 0) return false;
        continue;
      }
      const Number a = sides_[b].previous, c = sides_[b].next;
      patch_.triangles.push_back({in_patch_[a], in_patch_[b], in_patch_[c]});
      unlink(b);
      tries = --count;
      hollow = marked(marked(hollow, a), c);
      b = c;
    }
    return true;
  }

  std::span<SmallOutline::Side> sides_;
  Patch& patch_;
  int axis_, sign_;
  std::array<std::uint32_t, SmallOutline::most_corners> in_patch_;
};

}  // namespace

bool triangulate_by_ears(std::span<const Face> fragments, Patch& patch) {
  if (3 * fragments.size() > SmallOutline::most_corners) return false;
  SmallOutline outline(fragments);
  return outline.taken() == fragments.size() && outline.is_unpinched() &&
         !outline.sides().empty() && EarClipper(outline.sides(), fragments[0], patch).triangulate();
}

}  // namespace cleave
