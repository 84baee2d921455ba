// Cavities and inside-out bodies. Both are inward shells; a cavity lies mostly inside material.
//
// Shells are settled largest first, each by a vote of points just inside it, spread by area. A
// point votes "inside out" only if the whole surface winds negatively around it. A valid solid has
// no such point, so it is never changed, however its shells touch and wherever the points fall.
#include "mesh/repairs.hpp"
#include "mesh/shells.hpp"
#include "mesh/winding.hpp"

namespace cleave {
namespace {

constexpr int sample_count = 31;
constexpr int decisive_lead = 9;

struct Shell {
  std::span<const std::uint32_t> faces;
  Volume volume;
  bool is_body = false;              // Known not to be a cavity.
  std::uint32_t copy_of = no_index;  // A duplicate takes no part, and follows this shell.
  int turn = 1;                      // -1 once it is to be reversed.

  [[nodiscard]] int facing() const { return volume.sign * turn; }
};

class Nesting {
 public:
  Nesting(Draft& draft, std::span<Shell> shells)
      : draft_(draft),
        shells_(shells),
        boxes_(shell_boxes()),
        tree_(boxes_, &draft.job()),
        samples_(shells.size()) {
    counters_.reserve(shells.size());
    for (const Shell& shell : shells)
      counters_.emplace_back(draft.faces(), shell.faces, draft.job());
  }

  void turn_inside_out_bodies() {
    Vector<std::uint32_t> order(shells_.size());
    std::ranges::iota(order, 0U);
    std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) { return is_larger(a, b); });
    for (const std::uint32_t index : order) {
      draft_.job().checkpoint();
      Shell& shell = shells_[index];
      if (shell.copy_of != no_index || shell.facing() >= 0) continue;
      if (!shell.is_body) {
        if (!is_inside_out(index)) continue;
        draft_.note_face(RepairKind::inside_out_body, shell.faces[0]);
        turn_enclosed(index);
      }
      shell.turn = -shell.turn;
    }
  }

 private:
  [[nodiscard]] Vector<Box> shell_boxes() const {
    Vector<Box> boxes(shells_.size(), Box::nothing());
    for (std::size_t i = 0; i < shells_.size(); ++i) {
      for (const std::uint32_t f : shells_[i].faces)
        boxes[i].include(box_around(draft_.faces()[f]));
    }
    return boxes;
  }

  [[nodiscard]] bool is_larger(std::uint32_t a, std::uint32_t b) const {
    return std::pair(shells_[a].volume.size, b) > std::pair(shells_[b].volume.size, a);
  }

  template <class Visit>
  void for_shells_meeting(const Box& box, const Visit& visit) const {
    tree_.for_each_meeting(box, [&](std::uint32_t index) {
      if (shells_[index].copy_of == no_index) visit(index);
    });
  }

  // The golden ratio spreads every prefix of the samples evenly, so a vote may end early.
  const Vector<Point>& samples(std::uint32_t index) {
    Vector<Point>& points = samples_[index];
    if (!points.empty()) return points;
    const Shell& shell = shells_[index];
    Vector<double> areas;
    for (const std::uint32_t face : shell.faces) areas.push_back(area_of(draft_.faces()[face]));
    std::partial_sum(areas.begin(), areas.end(), areas.begin());
    for (int i = 0; i < sample_count; ++i) {
      const double part = std::fmod(0.5 + i * 0.6180339887, 1.0);
      const auto chosen = std::ranges::lower_bound(areas, part * areas.back()) - areas.begin();
      points.push_back(point_beside(draft_.faces()[shell.faces[chosen]], -shell.volume.sign));
    }
    return points;
  }

  struct Votes {
    int yes = 0, no = 0;
  };

  // Asks `question` of the samples that did fall inside the shell.
  template <class Question>
  Votes vote(std::uint32_t index, const Question& question) {
    Votes votes;
    for (const Point& point : samples(index)) {
      if (counters_[index].at(point) * shells_[index].volume.sign <= 0) continue;
      ++(question(point) ? votes.yes : votes.no);
      if (std::abs(votes.yes - votes.no) == decisive_lead) break;
    }
    return votes;
  }

  bool is_inside_out(std::uint32_t index) {
    bool has_neighbour = false;
    for_shells_meeting(boxes_[index],
                       [&](std::uint32_t other) { has_neighbour |= other != index; });
    if (!has_neighbour) return true;
    const Votes votes = vote(index, [&](const Point& point) {
      int all = 0, larger = 0;
      for_shells_meeting({point, point}, [&](std::uint32_t other) {
        const int winding = counters_[other].at(point) * shells_[other].turn;
        all += winding;
        if (is_larger(other, index)) larger += winding;
      });
      return all < 0 && larger < 1;
    });
    return votes.yes > 0 && votes.yes >= votes.no;
  }

  // An inward shell that sticks out a little was mirrored too; an outward one is another body.
  // What an overlapping body has already turned is not turned back.
  void turn_enclosed(std::uint32_t outer) {
    for_shells_meeting(boxes_[outer], [&](std::uint32_t index) {
      Shell& shell = shells_[index];
      if (!is_larger(outer, index) || shell.turn != shells_[outer].turn || shell.is_body) return;
      const Votes inside =
          vote(index, [&](const Point& point) { return counters_[outer].at(point) != 0; });
      const bool wholly =
          inside.no == 0 && boxes_[index].clipped_to(boxes_[outer]) == boxes_[index];
      if (inside.yes > inside.no && (wholly || shell.facing() < 0)) shell.turn = -shell.turn;
    });
  }

  Draft& draft_;
  std::span<Shell> shells_;
  Vector<Box> boxes_;
  BoxTree tree_;
  Vector<Vector<Point>> samples_;
  Vector<WindingCounter> counters_;
};

// The shell that this one repeats face for face, or no_index.
std::uint32_t original_of(std::uint32_t shell, const Partition& shells, const Copies& copies) {
  const std::uint32_t first = shells.set_of(copies.original(shells[shell][0]));
  const auto repeats = [&](std::uint32_t face) {
    return shells.set_of(copies.original(face)) == first;
  };
  const bool is_copy = first != shell && shells[first].size() == shells[shell].size() &&
                       std::ranges::all_of(shells[shell], repeats);
  return is_copy ? first : no_index;
}

// A shell that crosses itself can have an inside and yet a signed volume of zero.
bool has_inside(const Draft& draft, const Shell& shell) {
  if (shell.volume.sign != 0) return true;
  WindingCounter winding(draft.faces(), shell.faces, draft.job());
  const std::size_t stride = shell.faces.size() / sample_count + 1;
  for (std::size_t i = 0; i < shell.faces.size(); i += stride) {
    if (winding.at(point_beside(draft.faces()[shell.faces[i]], -1)) > 0) return true;
  }
  return false;
}

}  // namespace

std::size_t orient_shells(Draft& draft, const Flags& bodies) {
  std::optional<Copies> copies;
  if (!draft.rings().all_twins()) copies.emplace(draft);
  const Partition parts = find_shells(draft, copies ? &*copies : nullptr);
  Vector<Shell> shells;
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    const std::uint32_t face = parts[part][0];
    shells.push_back({.faces = parts[part],
                      .volume = volume_of(draft, parts[part]),
                      .is_body = !bodies.empty() && bodies[face] != 0,
                      .copy_of = copies ? original_of(part, parts, *copies) : no_index});
    if (shells.back().copy_of != no_index) draft.note_face(RepairKind::duplicate_shell, face);
  }
  const auto encloses = [&](const Shell& shell) { return has_inside(draft, shell); };
  const std::size_t count = std::ranges::any_of(shells, encloses) ? shells.size() : 0;
  if (std::ranges::none_of(shells, [](const Shell& shell) { return shell.facing() < 0; })) {
    return count;
  }

  Nesting(draft, shells).turn_inside_out_bodies();
  Flags turned(draft.size());
  for (std::uint32_t face = 0; face < draft.size(); ++face) {
    const Shell& shell = shells[parts.set_of(face)];
    turned[face] = (shell.copy_of == no_index ? shell : shells[shell.copy_of]).turn < 0 ? 1 : 0;
  }
  draft.reverse_faces(turned);
  return count;
}

}  // namespace cleave
