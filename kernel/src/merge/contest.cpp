#include "merge/contest.hpp"

#include "bsp/winding.hpp"
#include "geometry/contact.hpp"
#include "mesh/disjoint_sets.hpp"

namespace cleave {
namespace {

// Packs a box into one word of six ten-bit fields, so that one subtraction compares two boxes.
// The map to the grid is monotone, so boxes that overlap still do.
class BoxGrid {
 public:
  explicit BoxGrid(const Box& region) : origin_(region.low) {
    for (int k = 0; k < 3; ++k) {
      scale_[k] = std::min(top / (region.high[k] - region.low[k]), coordinate_limit);
    }
  }

  // A box of operand 0 is packed as (high, top - low), and one of operand 1 as (low, top - high).
  [[nodiscard]] std::uint64_t pack(const Box& box, int operand) const {
    const Point &first = operand == 0 ? box.high : box.low,
                &second = operand == 0 ? box.low : box.high;
    std::uint64_t word = 0;
    for (int k = 0; k < 3; ++k) word = word << 20 | step(first, k) << 10 | (top - step(second, k));
    return operand == 0 ? word | guards : word;
  }

  static bool overlap(std::uint64_t first, std::uint64_t second) {
    return ((first - second) & guards) == guards;
  }

 private:
  static constexpr int top = 511;
  static constexpr std::uint64_t guards = 0x0802008020080200;

  [[nodiscard]] std::uint64_t step(const Point& p, int k) const {
    const double position = (p[k] - origin_[k]) * scale_[k];
    return static_cast<std::uint32_t>(
        static_cast<int>(std::min(std::max(position, 0.0), 1.0 * top)));
  }

  Point origin_, scale_;
};

class Examiner {
 public:
  Examiner(const std::array<Tree, 2>& trees, const Box& cell, Operation operation, Job& job)
      : trees_(trees),
        cell_(cell),
        operation_(operation),
        job_(job),
        second_(static_cast<std::uint32_t>(trees[0].count())),
        size_(second_ + static_cast<std::uint32_t>(trees[1].count())),
        entries_(arena_.array<Entry>(size_)) {
    for (std::uint32_t i = 0; i < size_; ++i) {
      const Face face = i < second_ ? trees[0].face(i) : trees[1].face(i - second_);
      entries_[i] = {face.box(), face, nullptr, State::clear};
    }
    contest_.fates.assign(size_, Fate::undecided);
  }
  Examiner(const Examiner&) = delete;
  Examiner& operator=(const Examiner&) = delete;
  ~Examiner() {
    for (const Entry& entry : std::span(entries_, size_)) {
      if (entry.polygon != nullptr) entry.polygon->~FacePolygon();
    }
  }

  Contest run() && {
    find_contacts();
    settle_clear_faces(0, 0, second_);
    settle_clear_faces(1, second_, size_);
    return std::move(contest_);
  }

 private:
  enum class State : std::uint8_t { clear, touched, twin };
  struct Entry {
    Box box;
    Face face;
    const FacePolygon* polygon;
    State state;
  };

  const Polygon& polygon(std::uint32_t index) {
    Entry& entry = entries_[index];
    if (entry.polygon == nullptr) {
      entry.polygon = ::new (arena_.array<std::byte>(sizeof(FacePolygon))) FacePolygon(entry.face);
    }
    return *entry.polygon;
  }

  // Calls visit(i, others) with the faces of operand 1 whose boxes may meet that of face i.
  template <class Visit>
  void for_each_row(const Visit& visit) {
    const Box region = trees_[0].node()->bounds.clipped_to(trees_[1].node()->bounds);
    const BoxGrid grid(region);
    auto* const words = arena_.array<std::uint64_t>(size_ - second_);
    auto* const indices = arena_.array<std::uint32_t>(size_ - second_);
    auto* const others = arena_.array<std::uint32_t>(size_ - second_ + 1);
    std::size_t columns = 0;
    for (std::uint32_t j = second_; j < size_; ++j) {
      if (entries_[j].box.clipped_to(region).is_empty()) continue;
      words[columns] = grid.pack(entries_[j].box, 1);
      indices[columns++] = j;
    }
    for (std::uint32_t i = 0; i < second_; ++i) {
      if (entries_[i].box.clipped_to(region).is_empty()) continue;
      const std::uint64_t word = grid.pack(entries_[i].box, 0);
      std::size_t found = 0;
      for (std::size_t column = 0; column < columns; ++column) {
        others[found] = indices[column];
        found += BoxGrid::overlap(word, words[column]) ? 1 : 0;
      }
      job_.checkpoint();
      visit(i, std::span(others, found));
    }
  }

  // A face that both operands have is cut by nothing, and its fate needs no test.
  bool settle_twins(std::uint32_t i, std::uint32_t j) {
    if (entries_[i].box != entries_[j].box || !same_corners(polygon(i), polygon(j))) return false;
    const bool alike = facing(*polygon(i).support, *polygon(j).support) ==
                       entries_[i].face.orientation() * entries_[j].face.orientation();
    entries_[i].state = entries_[j].state = State::twin;
    contest_.fates[i] = operation_.fate(0, !alike, alike);
    contest_.fates[j] = operation_.fate(1, !alike, alike);
    return true;
  }

  void touch(std::uint32_t index) {
    if (entries_[index].state == State::clear) entries_[index].state = State::touched;
  }

  // A twin still cuts other faces: it may stand with an edge on a face of the other operand.
  void find_contacts() {
    Arena scratch;
    Vector<std::array<std::uint32_t, 2>> twin_rows;
    const auto test = [&](std::uint32_t i, std::uint32_t j) {
      scratch.reset();
      const Contact contact = contact_between(polygon(i), polygon(j), scratch);
      if (contact == Contact::apart) return;
      touch(i);
      touch(j);
      if (contact == Contact::may_cross) contest_.pairs.push_back({i, j});
    };
    for_each_row([&](std::uint32_t i, std::span<const std::uint32_t> others) {
      const bool twin =
          std::ranges::any_of(others, [&](std::uint32_t j) { return settle_twins(i, j); });
      for (const std::uint32_t j : others) {
        if (!twin) test(i, j);
        if (twin && entries_[j].state != State::twin) twin_rows.push_back({i, j});
      }
    });
    for (const auto& [i, j] : twin_rows) {
      if (entries_[j].state != State::twin) test(i, j);
    }
  }

  // Clear faces that share an input vertex in the cell lie on the same side of the other operand,
  // so one winding number serves each connected patch. Faces with no such vertex stay undecided.
  void settle_clear_faces(int operand, std::uint32_t begin, std::uint32_t end) {
    struct Anchor {
      Point at;
      std::uint32_t face;
    };
    std::size_t corners = 0;
    for (std::uint32_t i = begin; i < end; ++i) {
      const Face face = entries_[i].face;
      corners += face.is_fragment() ? face.fragment().polygon().size() : 3;
    }
    auto* const anchors = arena_.array<Anchor>(corners);
    auto* const anchor_of = arena_.array<std::uint32_t>(end - begin);
    std::uint32_t count = 0;
    table_.reset(corners);
    DisjointSets patches(end - begin);
    for (std::uint32_t i = 0; i < end - begin; ++i) {
      anchor_of[i] = IndexTable::absent;
      if (entries_[begin + i].state != State::clear) continue;
      entries_[begin + i].face.for_each_corner([&](const PointEstimate& corner) {
        if (corner.error != 0 || !holds(cell_, corner.at)) return;
        const auto same = [&](std::uint32_t other) { return anchors[other].at == corner.at; };
        anchor_of[i] = table_.intern(hash_of(corner.at), count, same);
        if (anchor_of[i] == count) anchors[count++] = {corner.at, i};
        patches.join(i, anchors[anchor_of[i]].face);
      });
    }
    for (std::uint32_t i = 0; i < end - begin; ++i) {
      if (anchor_of[i] == IndexTable::absent) continue;
      if (const std::uint32_t first = patches.find(i); first != i) {
        contest_.fates[begin + i] = contest_.fates[begin + first];
        continue;
      }
      const Vertex point = Vertex::exact(anchors[anchor_of[i]].at);
      const bool inside = winding_at(trees_[1 - operand], cell_, point) > 0;
      contest_.fates[begin + i] = operation_.fate(operand, inside, inside);
    }
  }

  const std::array<Tree, 2>& trees_;
  const Box& cell_;
  Operation operation_;
  Job& job_;
  Arena arena_;
  std::uint32_t second_, size_;  // Faces of operand 1 are numbered from second_.
  Entry* entries_;
  IndexTable table_;
  Contest contest_;
};

}  // namespace

Contest examine(const std::array<Tree, 2>& trees, const Box& cell, Operation operation, Job& job) {
  return Examiner(trees, cell, operation, job).run();
}

}  // namespace cleave
