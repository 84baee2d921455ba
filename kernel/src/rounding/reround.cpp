// A search by fewest conflicts. A corner of a crossing face goes to the one of its 27 places at
// which its faces cross the fewest others. It moves on ties too, which gets it off plateaus.
#include "rounding/reround.hpp"

#include <climits>

#include "mesh/box_tree.hpp"
#include "mesh/crossing.hpp"
#include "mesh/triangle_contact.hpp"

namespace cleave {
namespace {

class Rerounder {
 public:
  Rerounder(Snapped& mesh, Precision precision, Job& job)
      : homes_(mesh.vertices),
        given_{homes_, mesh.triangles},
        precision_(precision),
        job_(job),
        mesh_(mesh),
        tree_(boxes_of(given_), &job),
        tests_left_(least_tests + tests_per_face * std::int64_t{given_.size()}) {}

  void run(std::span<const std::uint32_t> broken, std::uint64_t seed) && {
    Vector<std::uint32_t> suspects(broken.begin(), broken.end());
    std::size_t moves_left = moves_per_face * broken.size();
    for (std::uint64_t step = 1; !suspects.empty() && moves_left > 0 && tests_left_ > 0; ++step) {
      job_.checkpoint();
      const std::uint64_t random = mix_hash(mix_hash(seed, step), step) >> 32;
      std::swap(suspects[random % suspects.size()], suspects.back());
      pairs_.clear();
      add_pairs_of(suspects.back());
      if (count_faults(1) == 0) {
        suspects.pop_back();
        continue;
      }
      --moves_left;
      move(given_.triangles[suspects.back()][(random >> 16) % 3], random >> 8);
      for (const FacePair& pair : pairs_) {
        if (is_fault(pair)) suspects.append_range(pair);
      }
    }
    for (std::size_t vertex = 0; vertex < homes_.size(); ++vertex) {
      mesh_.changes += mesh_.vertices[vertex] != homes_[vertex] ? 1 : 0;
    }
    mesh_.add_moves([&](std::uint32_t vertex) { return mesh_.vertices[vertex] - homes_[vertex]; });
  }

 private:
  static constexpr std::int64_t least_tests = 10000, tests_per_face = 50;
  static constexpr std::size_t moves_per_face = 8;

  // A face is paired with itself too, which stands for its having area.
  void add_pairs_of(std::uint32_t face) {
    const Box box = box_around(given_[face]);
    tree_.for_each_meeting(widened(box, 4 * spacing_at(box, precision_)),
                           [&](std::uint32_t other) { pairs_.push_back({face, other}); });
  }

  bool is_fault(const FacePair& pair) {
    --tests_left_;
    const Faces faces = mesh_.faces();
    const Corners p = faces[pair[0]], q = faces[pair[1]];
    if (collinear(p[0], p[1], p[2]) || collinear(q[0], q[1], q[2])) return true;
    return pair[0] != pair[1] && in_contact(faces, pair[0], pair[1]) && interiors_meet(p, q);
  }

  // Among pairs_. It stops counting at `enough`.
  int count_faults(int enough) {
    int count = 0;
    for (std::size_t i = 0; i < pairs_.size() && count < enough; ++i) {
      // The next count finds these first, and so stops sooner.
      if (is_fault(pairs_[i])) std::swap(pairs_[i], pairs_[count++]);
    }
    return count;
  }

  void move(std::uint32_t vertex, std::uint64_t first_place) {
    const Point& home = homes_[vertex];
    pairs_.clear();
    tree_.for_each_meeting({home, home}, [&](std::uint32_t face) {
      if (has_corner(given_.triangles[face], vertex)) add_pairs_of(face);
    });
    const double spacing = spacing_at(max_norm(home), precision_);
    Point best = home;
    int fewest = INT_MAX;
    for (std::uint64_t place = first_place; place < first_place + 27 && fewest > 0; ++place) {
      const auto step = [&](int digit) { return static_cast<double>(place / digit % 3) - 1; };
      mesh_.vertices[vertex] =
          nearest_in(precision_, home + scaled(Point{step(1), step(3), step(9)}, spacing));
      const int count = count_faults(fewest);
      if (count == fewest) continue;
      fewest = count;
      best = mesh_.vertices[vertex];
    }
    mesh_.vertices[vertex] = best;
  }

  const Vector<Point> homes_;
  Faces given_;
  Precision precision_;
  Job& job_;
  Snapped& mesh_;
  BoxTree tree_;
  Vector<FacePair> pairs_;
  std::int64_t tests_left_;
};

}  // namespace

void reround(Snapped& mesh, std::span<const std::uint32_t> broken, Precision precision,
             std::uint64_t seed, Job& job) {
  Rerounder(mesh, precision, job).run(broken, seed);
}

}  // namespace cleave
