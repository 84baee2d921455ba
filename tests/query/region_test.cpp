#include <cleave/region_svg.hpp>
#include <cmath>
#include <sstream>

#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

Outline rectangle(double left, double bottom, double right, double top) {
  return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

// On a coarse lattice, so that edges overlap and many pass through one point.
std::vector<Outline> scribbles(Random& random, int most_points = 9) {
  std::vector<Outline> outlines(draw(random, 1, 3));
  for (Outline& outline : outlines) {
    outline.resize(draw(random, 2, most_points));
    for (Vec2& p : outline) p = {1.0 * draw(random, 0, 5), 1.0 * draw(random, 0, 5)};
  }
  return outlines;
}

int winding_of(const Outline& outline, Vec2 p) {
  int winding = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 a = outline[i], b = outline[(i + 1) % outline.size()];
    const bool left = (b.x - a.x) * (p.y - a.y) > (b.y - a.y) * (p.x - a.x);
    if ((a.y > p.y) != (b.y > p.y) && left == (b.y > a.y)) winding += left ? 1 : -1;
  }
  return winding;
}

int winding_of(const std::vector<PolygonWithHoles>& polygons, Vec2 p) {
  int total = 0;
  for (const auto& [outer, holes] : polygons) {
    int winding = winding_of(outer, p);
    for (const Outline& hole : holes) winding += winding_of(hole, p);
    total += winding * winding;  // A hole in the wrong polygon shows.
  }
  return total;
}

Vec2 probe(Random& random) { return {draw_real(random, 0, 5), draw_real(random, 0, 5)}; }

double triangles_area(const Triangulation& triangulation) {
  double twice = 0;
  for (const auto& [i, j, k] : triangulation.triangles) {
    const Vec2 a = triangulation.vertices[i], b = triangulation.vertices[j],
               c = triangulation.vertices[k];
    twice += std::abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  }
  return twice / 2;
}

TEST(Region, PartsThatTouchShareOneVertex) {
  const Outline pinched = {{3, 2}, {0, 2}, {3, 1}, {2, 2}, {3, 1}, {2, 3}, {3, 1}, {1, 3}};
  EXPECT_EQ(Region::from_outline(pinched, FillRule::non_zero).triangulation().vertices.size(), 5);
  const Outline folded = {{3, 0}, {3, 2}, {3, 0}, {1, 2}, {3, 3}, {0, 1}, {2, 3}};
  EXPECT_EQ(Region::from_outline(folded, FillRule::non_zero).triangulation().vertices.size(), 7);
}

TEST(Region, ThreeWedgesKeepThePointThatTheirSidesRunThrough) {
  const Outline wedges = {{4, -2}, {-4, 2}, {-4, -1}, {4, 1}, {-1, 1}, {1, -1}};
  const Triangulation triangulation =
      Region::from_outline(wedges, FillRule::non_zero).triangulation();
  EXPECT_EQ(triangulation.vertices.size(), 7);
  EXPECT_EQ(triangulation.triangles.size(), 3);
  EXPECT_EQ(triangles_area(triangulation), 9.5);
}

TEST(Region, FillsAsEachRuleSays) {
  for (const std::uint64_t seed : seeds(60)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::vector<Outline> outlines = scribbles(random, seed % 10 == 0 ? 30 : 9);
    for (const FillRule rule : {FillRule::even_odd, FillRule::non_zero, FillRule::positive}) {
      const Region region = Region::from_outlines(outlines, rule);
      const std::vector<PolygonWithHoles> polygons = region.outlines();
      ASSERT_NEAR(triangles_area(region.triangulation()), region.area(), 1e-11);
      for (int i = 0; i < 50; ++i) {
        const Vec2 p = probe(random);
        int winding = 0;
        for (const Outline& outline : outlines) winding += winding_of(outline, p);
        const std::array filled = {winding % 2 != 0, winding != 0, winding > 0};
        ASSERT_EQ(winding_of(polygons, p), filled[static_cast<int>(rule)] ? 1 : 0);
      }
    }
  }
}

TEST(Region, BooleansAgreeWithPointsTransformsAndPrisms) {
  for (const std::uint64_t seed : seeds(30)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int size = seed % 10 == 0 ? 16 : 7;
    const Region a = Region::from_outlines(scribbles(random, size));
    const Region b = Region::from_outlines(scribbles(random, size));
    const auto in_a = a.outlines(), in_b = b.outlines();
    const auto either = (a | b).outlines(), both = (a & b).outlines(), rest = (a - b).outlines();
    for (int i = 0; i < 50; ++i) {
      const Vec2 p = probe(random);
      const int x = winding_of(in_a, p), y = winding_of(in_b, p);
      ASSERT_EQ(winding_of(either, p), x | y);
      ASSERT_EQ(winding_of(both, p), x & y);
      ASSERT_EQ(winding_of(rest, p), x & ~y);
    }
    EXPECT_TRUE(same_set(symmetric_difference(a, b), (a | b) - (a & b)));
    const Affine2 map = {{{{seed % 2 == 0 ? 0.3 : -2.3, 0.7, 0.1}, {-0.7, 0.4, 5.9}}}};
    const Region placed = a.transformed(map) - b.transformed(map);
    EXPECT_TRUE(same_set(placed, (a - b).transformed(map)));
    const Solid prism = placed.prism(0.1, 2.1);
    EXPECT_TRUE(exports_faithfully(prism));
    EXPECT_NEAR(prism.volume(), 2 * placed.area(), 1e-9);
    EXPECT_TRUE(same_set((a - b).prism(-1, 0.3), a.prism(-1, 0.3) - b.prism(-2, 0.3)));
  }
}

TEST(Region, ManyDiscsMakeASieve) {
  Outline circle;
  for (int i = 0; i < 24; ++i) circle.push_back({std::cos(i * M_PI / 12), std::sin(i * M_PI / 12)});
  const Region disc = Region::from_outline(circle);
  std::vector<Region> discs;
  for (int x = 0; x < 8; ++x) {
    for (int y = 0; y < 8; ++y)
      discs.push_back(disc.transformed({{{{1, 0, 1.7 * x}, {0, 1, 1.7 * y}}}}));
  }
  const Region sheet = Region::from_outline(rectangle(-5, -5, 20, 20));
  ASSERT_EQ(unite(discs).outlines().size(), 1U);
  EXPECT_EQ(unite(discs).outlines()[0].holes.size(), 49U);
  EXPECT_EQ(subtract(sheet, discs).outlines().size(), 50U);
  EXPECT_NEAR(subtract(sheet, discs).area() + unite(discs).area(), 625, 1e-10);
  EXPECT_TRUE(intersect(discs).is_empty());
}

TEST(Region, OutlinesHaveOnlyTrueCornersAndPartAtPinches) {
  const Region joined =
      Region::from_outline(rectangle(0, 0, 1, 4)) | Region::from_outline(rectangle(1, 0, 4, 4));
  EXPECT_EQ(joined.outlines()[0].outer.size(), 4U);
  EXPECT_EQ(joined.bounds().max, (Vec2{4, 4}));
  const auto notched = (joined - Region::from_outline({{0, 0}, {2, 1}, {1, 2}})).outlines();
  ASSERT_EQ(notched.size(), 1U);
  EXPECT_EQ(notched[0].outer.size(), 4U);
  EXPECT_EQ(notched[0].holes.size(), 1U);
  EXPECT_EQ((joined | Region::from_outline(rectangle(4, 4, 5, 5))).outlines().size(), 2U);
}

TEST(Region, RefusesBadNumbers) {
  const Region square = Region::from_outline(rectangle(0, 0, 1, 1));
  EXPECT_THROW((void)Region::from_outline(rectangle(0, 0, NAN, 1)), Error);
  EXPECT_THROW((void)square.transformed({{{{1, 2, 0}, {2, 4, 0}}}}), Error);
  EXPECT_THROW((void)square.transformed({{{{1e300, 0, 0}, {0, 1, 0}}}}), Error);
  EXPECT_THROW((void)square.prism(0, INFINITY), Error);
  EXPECT_TRUE(square.prism(1, 1).is_empty());
  EXPECT_THROW((void)OrientedPlane::through({0, 0, 0}, {1, 1, 1}, {2, 2, 2}), Error);
  EXPECT_THROW((void)OrientedPlane::with_normal({0, 0, 0}, {0, 0, 0}), Error);
  EXPECT_THROW((void)slice(complement({}), 0), Error);
}

TEST(Slice, CountsFacesInThePlane) {
  const Solid step = box_solid({0, 0, 0}, {3, 2, 1}) | box_solid({2, 0, 1}, {5, 2, 2});
  const std::array<std::array<double, 2>, 6> areas = {
      {{-1, 0}, {0, 6}, {0.3, 6}, {1, 10}, {2, 6}, {3, 0}}};
  for (const auto& [z, area] : areas) EXPECT_EQ(slice(step, z).area(), area) << z;
  EXPECT_TRUE(same_set(slice(step, 1), Region::from_outline(rectangle(0, 0, 5, 2))));
  EXPECT_TRUE(same_set(slice(step, OrientedPlane::with_normal({4, 0, 0}, {7, 0, 0})),
                       Region::from_outline(rectangle(0, 1, 2, 2))));
}

TEST(Slice, OfACubeAcrossItsDiagonalIsAHexagon) {
  const Solid cube = box_solid({-1, -1, -1}, {1, 1, 1});
  for (const OrientedPlane& plane : {OrientedPlane::with_normal({0.1, -0.1, 0}, {-0.3, -0.3, -0.3}),
                                     OrientedPlane::through({1, -1, 0}, {0, 1, -1}, {0, 0, 0})}) {
    const Region hexagon = slice(cube, plane);
    EXPECT_EQ(hexagon.outlines().at(0).outer.size(), 6U);
    EXPECT_NEAR(hexagon.area(), 3 * std::sqrt(3.0), 1e-14);
  }
}

TEST(RegionSvg, HoldsOnePathForEachPolygon) {
  std::ostringstream text;
  write_svg(text,
            Region::from_outlines(std::array{rectangle(0, 0, 64, 8), rectangle(1, 1, 2.1, 2)}));
  EXPECT_TRUE(text.str().contains(R"(viewBox="-1 -9 66 10")")) << text.str();
  EXPECT_TRUE(text.str().contains("2.1 -2"));
  EXPECT_EQ(text.str().find("<path"), text.str().rfind("<path"));
}

}  // namespace
}  // namespace cleave::test
