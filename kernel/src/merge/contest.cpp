#include "merge/contest.hpp"

#include "geometry/contact.hpp"
#include "merge/box_sieve.hpp"
#include "merge/crowded_cell.hpp"
#include "merge/float_face.hpp"
#include "merge/uncut_faces.hpp"
#include "runtime/wide.hpp"

namespace cleave {
namespace {

class Examiner {
 public:
  Examiner(const std::array<Tree, 2>& trees, const Box& cell, Operation operation, Job& job)
      : trees_(trees),
        cell_(cell),
        operation_(operation),
        job_(job),
        second_(static_cast<std::uint32_t>(trees[0].count())),
        size_(second_ + static_cast<std::uint32_t>(trees[1].count())),
        region_(trees[0].node()->bounds.clipped_to(trees[1].node()->bounds)),
        centre_(region_.centre()),
        scale_(1 / max_norm(trees[0].node()->bounds.size() + trees[1].node()->bounds.size())),
        entries_(arena_.array<Entry>(size_)),
        boxes_(arena_.array<Box>(size_)),
        standings_(arena_.array<Standing>(size_)) {
    for (std::uint32_t i = 0; i < size_; ++i) {
      const Face face = i < second_ ? trees[0].face(i) : trees[1].face(i - second_);
      entries_[i] = {face, nullptr, nullptr};
      boxes_[i] = face.box();
    }
    std::fill_n(standings_, size_, Standing::clear);
    contest_.fates.assign(size_, Fate::undecided);
    contest_.grid = BoxGrid(region_);
    contest_.words.resize(size_);
    run_wide([grid = contest_.grid, words = contest_.words.data(), boxes = boxes_, size = size_] {
      for (std::size_t i = 0; i < size; ++i) words[i] = grid.pack(boxes[i]);
    });
  }
  Examiner(const Examiner&) = delete;
  Examiner& operator=(const Examiner&) = delete;
  ~Examiner() {
    for (const Entry& entry : std::span(entries_, size_)) {
      if (entry.polygon != nullptr) entry.polygon->~FacePolygon();
    }
  }

  Contest run() && {
    const auto is_long = [](const Entry& entry) { return FloatFace::has_two_blocks(entry.face); };
    std::any_of(entries_, entries_ + size_, is_long) ? find_contacts<2>() : find_contacts<1>();
    const auto polygon_of = [&](std::uint32_t index) -> const Polygon& { return polygon(index); };
    for (const int operand : {0, 1})
      settle_uncut_faces(trees_, cell_, operation_, operand, standings_, polygon_of, contest_,
                         arena_);
    return std::move(contest_);
  }

 private:
  using Meeting = FloatFace::Meeting;

  struct Partner {
    std::uint32_t index;
    Meeting meeting;
  };

  struct Entry {
    Face face;
    const FloatFace* floats;
    const FacePolygon* polygon;
  };

  const FloatFace& floats(std::uint32_t index) {
    Entry& entry = entries_[index];
    if (entry.floats == nullptr) [[unlikely]] {
      entry.floats = ::new (arena_.array<FloatFace>(1)) FloatFace(entry.face, centre_, scale_);
    }
    return *entry.floats;
  }

  const Polygon& polygon(std::uint32_t index) {
    Entry& entry = entries_[index];
    if (entry.polygon == nullptr) {
      entry.polygon = ::new (arena_.array<std::byte>(sizeof(FacePolygon))) FacePolygon(entry.face);
    }
    return *entry.polygon;
  }

  template <int Blocks>
  std::span<const Partner> near_by_floats(std::uint32_t i, std::span<std::uint32_t> near,
                                          Partner* partners) {
    const FloatFace& own = floats(i);
    for (const std::uint32_t j : near) floats(j);
    return run_wide([&] {
      std::size_t across = 0, found = 0;
      for (const std::uint32_t j : near) {
        near[across] = j;
        across += own.keeps_aside<Blocks>(*entries_[j].floats) ? 0 : 1;
      }
      for (const std::uint32_t j : near.first(across)) {
        const Meeting meeting = own.meeting<Blocks>(*entries_[j].floats);
        partners[found] = {j, meeting};
        found += meeting == Meeting::none ? 0 : 1;
      }
      return std::span(partners, found);
    });
  }

  // A face that both operands have is cut by nothing, and its fate needs no test.
  bool settle_twins(std::uint32_t i, std::uint32_t j) {
    if (contest_.words[i] != contest_.words[j] || boxes_[i] != boxes_[j] ||
        !same_corners(polygon(i), polygon(j)))
      return false;
    const bool alike = facing(*polygon(i).support, *polygon(j).support) ==
                       entries_[i].face.orientation() * entries_[j].face.orientation();
    standings_[i] = standings_[j] = Standing::twin;
    contest_.fates[i] = operation_.fate(0, !alike, alike);
    contest_.fates[j] = operation_.fate(1, !alike, alike);
    return true;
  }

  [[nodiscard]] bool is_twin(std::uint32_t index) const {
    return standings_[index] == Standing::twin;
  }

  void test(std::uint32_t i, Partner partner, Arena& scratch) {
    const std::uint32_t j = partner.index;
    // A likely pair is left to be tested once, not in every cell.
    Contact contact = Contact::may_cross;
    if (partner.meeting != Meeting::likely) {
      const WantedLayers wanted = job_.context().full_tree
                                      ? all_layers
                                      : operation_.deciding_layers(entries_[i].face.flipped());
      scratch.reset();
      contact = contact_between(polygon(i), polygon(j), scratch, wanted);
    }
    if (contact == Contact::apart) return;
    const Standing least = contact == Contact::coplanar ? Standing::flush : Standing::touched;
    for (const std::uint32_t index : {i, j}) standings_[index] = std::max(standings_[index], least);
    if (contact != Contact::may_cross) return;
    if (contest_.pairs.empty()) contest_.pairs.reserve(size_ / 2);
    contest_.pairs.push_back({i, j});
  }

  // A twin still cuts other faces: it may stand with an edge on a face of the other operand. Twins'
  // rows come last, when the other twins are known and can be left out.
  template <int Blocks>
  void find_contacts() {
    BoxSieve sieve(size_ - second_, arena_);
    auto* const found = arena_.array<std::uint32_t>(size_ - second_ + 1);
    auto* const partners = arena_.array<Partner>(size_ - second_ + 1);
    Arena scratch;
    const auto test_row = [&](std::uint32_t i, std::span<std::uint32_t> near) {
      if (near.empty()) return;
      job_.checkpoint();
      for (const Partner partner : near_by_floats<Blocks>(i, near, partners))
        test(i, partner, scratch);
    };
    const std::optional<Grouped<std::uint32_t>> crowd = near_faces_if_crowded(trees_, job_);
    const auto near_faces = [&](std::uint32_t i) {
      if (!crowd) return sieve.near(contest_.words[i], found);
      const auto is_wanted = [&](std::uint32_t j) { return !is_twin(i) || !is_twin(j); };
      return std::span(found, std::ranges::copy_if((*crowd)[i], found, is_wanted).out);
    };
    sieve.list(contest_.words, second_,
               [&](std::uint32_t j) { return overlap(boxes_[j], region_); });
    bool any_twin = false;
    for (std::uint32_t i = 0; i < second_; ++i) {
      if (!overlap(boxes_[i], region_)) continue;
      const std::span<std::uint32_t> near = near_faces(i);
      const bool twin =
          std::ranges::any_of(near, [&](std::uint32_t j) { return settle_twins(i, j); });
      if (!twin) test_row(i, near);
      any_twin = any_twin || twin;
    }
    if (!any_twin) return;
    sieve.list(contest_.words, second_, [&](std::uint32_t j) { return !is_twin(j); });
    for (std::uint32_t i = 0; i < second_; ++i) {
      job_.checkpoint();
      if (is_twin(i)) test_row(i, near_faces(i));
    }
  }

  const std::array<Tree, 2>& trees_;
  const Box& cell_;
  Operation operation_;
  Job& job_;
  Arena arena_;
  std::uint32_t second_, size_;  // Faces of operand 1 are numbered from second_.
  Box region_;                   // Where the two operands may touch.
  Point centre_;
  double scale_;
  Entry* entries_;
  Box* boxes_;
  Standing* standings_;
  Contest contest_;
};

}  // namespace

Contest examine(const std::array<Tree, 2>& trees, const Box& cell, Operation operation, Job& job) {
  return Examiner(trees, cell, operation, job).run();
}

}  // namespace cleave
