// The shortcuts for placed planes that lie across an axis, against maps applied one by one.
#include <deque>

#include "exact/rounding.hpp"
#include "geometry/predicates.hpp"
#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

using Big = BigDyadic;

Big value_of(const ExactPair& pair) { return Big(pair.high) + Big(pair.low); }

TEST(ExactPair, IsExactOrUnknown) {
  int known = 0, unknown = 0;
  for (const std::uint64_t seed : seeds(400)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    constexpr std::array sizes = {1.0,  1.0,    0.1,    0.1,   0.3,  1e-9,
                                  1e17, 1e-310, 1e-160, 1e160, 5e307};
    const auto number = [&] { return sizes[random() % sizes.size()] * draw(random, -3, 3); };
    ExactPair pair = {number()};
    Big exact(pair.high);
    for (int step = 0; step < 6; ++step) {
      const double a = number(), b = number();
      const ExactPair before = pair, other = ExactPair{a} + ExactPair{b};
      const bool adds = draw(random, 0, 2) != 0;
      pair = adds ? pair + other : pair * other;
      exact = adds ? exact + Big(a) + Big(b) : exact * (Big(a) + Big(b));
      ++(pair.is_known() ? known : unknown);
      if (!pair.is_known()) break;
      ASSERT_EQ((value_of(pair) - exact).sign(), 0);
      ASSERT_EQ(pair.high + pair.low, pair.high);
      ASSERT_EQ(compare(pair, before), (exact - value_of(before)).sign());
    }
  }
  EXPECT_GT(std::min(known, unknown), 100);
}

// The six sides of a placed box, and the true corners of each.
struct PlacedBox {
  std::deque<Plane> sides;
  std::vector<std::array<Triple<Big>, 3>> corners;

  explicit PlacedBox(Random& random) {
    const auto tenths = [&] { return 0.1 * draw(random, -2, 2); };
    std::vector<Affine> maps;
    Ref<Placement> frame;
    for (int count = draw(random, 1, 4); count > 0; --count) {
      const std::array choices = {
          Affine::translation({tenths(), tenths(), tenths()}),
          Affine::translation({tenths(), 1e-40, 0}),
          Affine::rotation({90.0 * draw(random, 0, 3), 0, 90.0 * draw(random, 0, 3)}),
          Affine::rotation({0, 0, 45}), Affine::scaling({-1, 0.1, 3})};
      const auto map = Ref<Placement>::make(maps.emplace_back(choices[random() % 8 % 5]).rows);
      frame = frame ? Ref<Placement>::make(*map, *frame) : map;
    }
    for (int i = 0; i < 6; ++i) {
      std::array<Point, 3> points = {};
      for (Point& p : points) p[i % 3] = i < 3 ? 0 : 0.1;
      points[1][next_axis(i % 3)] = points[2][last_axis(i % 3)] = 0.1;
      sides.emplace_back(points, frame.get(), new_plane_ids(1));
      corners.push_back({image(maps, points[0]), image(maps, points[1]), image(maps, points[2])});
    }
  }

  static Triple<Big> image(std::span<const Affine> maps, const Point& point) {
    Triple<Big> p = lift<Big>(point);
    for (const Affine& map : maps) {
      const auto row = [&](const auto& r) {
        return dot(lift<Big>({r[0], r[1], r[2]}), p) + Big(r[3]);
      };
      p = {row(map.rows[0]), row(map.rows[1]), row(map.rows[2])};
    }
    return p;
  }

  // One corner of the box, defined in each of the three ways.
  [[nodiscard]] std::array<Vertex, 3> spellings() const {
    return {Vertex::corner(sides[0], 1),
            Vertex::crossing(sides[0], Line::edge(sides[0], 0), sides[4]),
            Vertex::crossing(sides[0], Line::cut(sides[2]), sides[4])};
  }
  [[nodiscard]] const Triple<Big>& corner() const { return corners[0][1]; }
};

TEST(PlacedLevels, GiveTheTrueSigns) {
  int levels = 0, zeros = 0;
  for (const std::uint64_t seed : seeds(150)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlacedBox a(random), b(random), c(random);
    for (int i = 0; i < 6; ++i) {
      const auto& [p, q, r] = b.corners[i];
      const Triple<Big> normal = cross(q - p, r - p);
      const auto true_side = [&, &p = p](const Triple<Big>& x) {
        return dot(normal, x - p).sign();
      };
      const int axis = i % 3, sign = true_side(a.corner());
      levels += b.sides[i].level_axis() != no_axis ? 1 : 0;
      zeros += sign == 0 ? 1 : 0;
      EXPECT_EQ(b.sides[i].normal_sign(i / 2), normal[i / 2].sign());
      for (int j = 0; j < 6; ++j) {
        EXPECT_EQ(coplanar(a.sides[j], b.sides[i]),
                  std::ranges::count(a.corners[j], 0, true_side) == 3);
      }
      const Vertex other = b.spellings()[i / 2], third = c.spellings()[axis];
      for (const Vertex& vertex : a.spellings()) {
        EXPECT_EQ(side_unfiltered(vertex, b.sides[i]), sign);
        EXPECT_EQ(compare_unfiltered(vertex, other, axis), (a.corner() - b.corner())[axis].sign());
        EXPECT_EQ(turn_unfiltered(vertex, other, third, axis),
                  cross_along(b.corner() - a.corner(), c.corner() - a.corner(), axis).sign());
        EXPECT_EQ(vertex.rounded()[axis], round_quotient(a.corner()[axis], Big(1.0)));
      }
    }
  }
  EXPECT_GT(std::min(levels, zeros), 50);
}

}  // namespace
}  // namespace cleave::test
