#include <algorithm>
#include <cmath>
#include <thread>

#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

const Affine skew = {{{{0.3, 0.7, 0.1, 0.1}, {-0.7, 0.4, 0.2, 5.9}, {0.1, 0.2, -1.1, 0}}}};

Vec3 lattice_point(Random& random, int low, int high, double step = 1) {
  const auto next = [&] { return step * draw(random, low, high); };
  return {next(), next(), next()};
}

Solid lattice_solid(Random& random) {
  if (draw(random, 0, 1) == 0) return solid_of(lattice_tetrahedron_mesh(random, 4));
  const Vec3 low = lattice_point(random, 0, 2), size = lattice_point(random, 1, 2);
  return box_solid(low, {low.x + size.x, low.y + size.y, low.z + size.z});
}

OrientedPlane lattice_plane(Random& random) {
  Vec3 normal = {};
  while (normal == Vec3{}) normal = lattice_point(random, -1, 1);
  return OrientedPlane::with_normal(lattice_point(random, 0, 3), normal);
}

Solid below(int axis, double value) {
  const Vec3 normal = {axis == 0 ? 1.0 : 0, axis == 1 ? 1.0 : 0, axis == 2 ? 1.0 : 0};
  return half_space(OrientedPlane::with_normal({value, value, value}, normal));
}

TEST(Classify, TellsAPointFromItsNeighbouringDoubles) {
  // The slanted face is z = y / 3, and the double nearest to a third is below it.
  const Solid wedge = box_solid({0, 0, 0}, {1, 1, 1}) &
                      half_space(OrientedPlane::through({0, 0, 0}, {1, 0, 0}, {0, 3, 1}));
  EXPECT_EQ(wedge.classify({0.5, 1, 1.0 / 3}), Location::boundary);
  EXPECT_EQ(wedge.classify({0.5, 0.5, 1.0 / 6}), Location::inside);
  EXPECT_EQ(wedge.classify({0.5, 0.5, std::nextafter(1.0 / 6, 1)}), Location::outside);
  EXPECT_EQ(complement(wedge).classify({9, 9, 9}), Location::inside);
  EXPECT_EQ(Solid().classify({0, 0, 0}), Location::outside);
  EXPECT_THROW((void)wedge.classify({NAN, 0, 0}), Error);
}

// Enough points for the voxel map, many of them on faces, edges and corners, at each scale.
TEST(Classify, AgreesWithArithmeticOnAHollowOctahedron) {
  const auto octahedron = [](double r) {
    const std::array<Vec3, 6> tips = {
        {{r, 0, 0}, {-r, 0, 0}, {0, r, 0}, {0, -r, 0}, {0, 0, r}, {0, 0, -r}}};
    return convex_hull(tips);
  };
  const Solid hollow = (octahedron(12) - octahedron(5)) & below(2, 3);
  for (const double unit : {1.0, -1.0, 0x1p-900, 0x1p900}) {
    const Solid solid = hollow.transformed({{{{unit, 0, 0, 0}, {0, unit, 0, 0}, {0, 0, unit, 0}}}});
    std::vector<Vec3> points;
    std::vector<Location> expected;
    Random random(2);
    while (points.size() < 9000) {
      const auto [x, y, z] = lattice_point(random, -28, 28, 0.5);
      const double sum = std::abs(x) + std::abs(y) + std::abs(z);
      const double depth = std::min({12 - sum, sum - 5, 3 - z});
      points.push_back({unit * x, unit * y, unit * z});
      expected.push_back(depth == 0  ? Location::boundary
                         : depth > 0 ? Location::inside
                                     : Location::outside);
    }
    for (std::size_t i = 0; i < 500; ++i) ASSERT_EQ(solid.classify(points[i]), expected[i]);
    ASSERT_EQ(solid.classify(points), expected);
    EXPECT_EQ(solid.classify({-9e299, 9e299, 0}), Location::outside);
  }
}

// Batches are swept, first alone and then behind the voxel map; a single point walks the tree.
TEST(Classify, AnswersABatchAsItDoesEachPoint) {
  const Solid rod = solid_of(cylinder_mesh(1, -3, 3, 16));
  const auto part = [&] {
    return solid_of(sphere_mesh(2, 24, 32)) - rod - box_solid({0, 0, 0}, {3, 1.5, 3});
  };
  const std::array<std::function<Solid()>, 3> makers = {
      part, [&] { return complement(part()); },
      [&] { return part().mirrored({1, 2, 0}).rotated({9, 0, 0}); }};
  for (const auto& make : makers) {
    const Solid batched = make(), single = make();
    std::vector<Vec3> points = (single & box_solid({-9, -9, -9}, {9, 9, 9})).to_mesh().vertices;
    Random random(4);
    for (const int count : {300, 8000}) {
      for (int i = 0; i < count; ++i)
        points.push_back(lattice_point(random, -20, 20, i % 2 == 0 ? 0.125 : 0.113));
      const std::vector<Location> locations = batched.classify(points);
      for (std::size_t i = 0; i < points.size(); ++i)
        ASSERT_EQ(locations[i], single.classify(points[i])) << i;
    }
  }
}

TEST(Classify, CountsWindingsOfShellsThatWereTakenOnTrust) {
  const Mesh mesh = joined(sphere_mesh(2, 30, 40), sphere_mesh(1.9, 30, 40));
  const Solid twice = Solid::from_mesh(mesh, {.assume_valid = true});
  Random random(3);
  for (int i = 0; i < 500; ++i) {
    ASSERT_EQ(twice.classify(lattice_point(random, -11, 11, 0.1)), Location::inside);
  }
}

TEST(Raycast, FindsTheSamePointAtAnyLengthOfTheDirection) {
  const Solid ball = solid_of(sphere_mesh(2, 24, 32));
  const Vec3 from = {-5, 0.25, -3};
  const Vec3 point = ball.raycast({from, {2, 0, 1}}).value().point;
  for (const double length : {0x1p-1074, 0x1p-1023, 0x1p990}) {
    EXPECT_EQ(ball.raycast({from, {2 * length, -0.0, length}}).value().point, point);
    EXPECT_FALSE(ball.raycast({from, {-2 * length, 0, -length}}));
  }
}

TEST(Raycast, DefinesGrazingAndStartingInside) {
  const Mesh mesh = box_mesh({0, 0, 0}, {2, 2, 2});
  const Solid cube = solid_of(mesh);
  const RayHit head_on = cube.raycast({{-3, 0.5, 0.25}, {1e-200, 0, 0}}).value();
  EXPECT_EQ(head_on.distance, 3);
  EXPECT_EQ(head_on.normal, (Vec3{-1, 0, 0}));
  for (const auto corner : mesh.triangles.at(head_on.face.face)) {
    EXPECT_EQ(mesh.vertices[corner].x, 0);
  }
  EXPECT_TRUE(head_on.enters);
  const RayHit leaving = cube.raycast({{1, 1, 1}, {3, 1, 0}}).value();
  EXPECT_EQ(leaving.point, (Vec3{2, 4.0 / 3, 1}));
  EXPECT_FALSE(leaving.enters);
  EXPECT_TRUE(complement(cube).raycast({{1, 1, 1}, {3, 1, 0}}).value().enters);
  const RayHit grazing = cube.raycast({{-1, 1, 1}, {1, 1, 0}}).value();
  EXPECT_EQ(grazing.point, (Vec3{0, 2, 1}));
  EXPECT_TRUE(grazing.enters);
  EXPECT_FALSE(complement(cube).raycast({{-1, 1, 1}, {1, 1, 0}}).value().enters);
  EXPECT_EQ(cube.raycast({{-1, 1, 2}, {1, 0, 0}}).value().point, (Vec3{0, 1, 2}));
  EXPECT_EQ(cube.raycast({{0.5, 1, 2}, {1, 0, 0}}).value().distance, 0);
  EXPECT_FALSE(cube.raycast({{-1, 1, std::nextafter(2.0, 3)}, {1, 0, 0}}));
  EXPECT_FALSE(cube.raycast({{3, 1, 1}, {1, 0, 0}}));
  EXPECT_THROW((void)cube.raycast({{3, 1, 1}, {0, 0, 0}}), Error);
}

TEST(ThreadsAndProbes, AnswerAlikeOnAnyThreadAndAtAnyAgeOfTheIndex) {
  const auto make = [] {
    return (solid_of(sphere_mesh(2, 24, 32)) - solid_of(cylinder_mesh(1, -3, 3, 64)))
        .transformed(skew);
  };
  const Solid shared = make(), own = make();
  Random random(1);
  std::vector<Ray> rays;
  for (const Vec3& v : own.to_mesh().vertices) {
    const Vec3 from = {draw_real(random, -2, 2), draw_real(random, 4, 8), draw_real(random, -2, 2)};
    rays.push_back({from, {v.x - from.x, v.y - from.y, v.z - from.z}});
  }
  const auto expected = own.raycast(rays, {.threads = 1});
  std::vector<Vec3> points(5000);  // Two threads' worth of them makes the voxel map.
  for (Vec3& point : points) point = rays[random() % rays.size()].origin;
  const std::vector<Location> locations = own.classify(points, {.threads = 1});
  std::vector<std::jthread> threads;
  threads.reserve(3);
  for (std::size_t start = 0; start < 3; ++start) {
    threads.emplace_back([&, start] {
      ASSERT_EQ(shared.classify(points, {.threads = 1}), locations);
      for (std::size_t step = 0; step < rays.size(); ++step) {
        const std::size_t i = (rays.size() - 1 - step + 300 * start) % rays.size();
        const std::optional<RayHit> hit = shared.raycast(rays[i]);
        ASSERT_EQ(hit.has_value(), expected[i].has_value());
        ASSERT_EQ(shared.classify(rays[i].origin) == Location::inside, hit && !hit->enters);
        if (!hit) continue;
        ASSERT_EQ(hit->point, expected[i]->point);
        ASSERT_EQ(hit->face, expected[i]->face);
      }
    });
  }
}

TEST(Overlaps, AgreesWithTheBooleans) {
  std::array<int, 2> overlapping = {}, containing = {};
  for (const std::uint64_t seed : seeds(200)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Solid first = lattice_solid(random), second = lattice_solid(random);
    const Solid third = lattice_solid(random);
    const std::array choices = {second, first & second, third - first, first | second};
    const Affine map = seed % 5 == 0 ? skew : Affine{};
    const Solid a = first.transformed(map), b = choices[seed % 4].transformed(map);
    const Context context = {.full_tree = seed % 7 == 0};
    ASSERT_EQ(overlaps(a, b, context), !(a & b).is_empty());
    ASSERT_EQ(overlaps(b, a, context), !(a & b).is_empty());
    ASSERT_EQ(contains(a, b, context), (b - a).is_empty());
    ASSERT_EQ(contains(b, a, context), (a - b).is_empty());
    ++overlapping[overlaps(a, b) ? 1 : 0];
    ++containing[contains(a, b) ? 1 : 0];
  }
  EXPECT_GT(std::min({overlapping[0], overlapping[1], containing[0], containing[1]}), 20);
}

TEST(Overlaps, SeesABodyDeepInsideAnother) {
  const Solid ball = solid_of(sphere_mesh(2, 30, 40)), core = solid_of(sphere_mesh(1.9, 20, 30));
  EXPECT_TRUE(overlaps(ball, core));
  EXPECT_TRUE(contains(ball, core));
  EXPECT_TRUE(contains(ball, ball));
  EXPECT_FALSE(contains(core, ball));
  EXPECT_FALSE(overlaps(ball - core, core));
  const auto fresh = [](double shift) {
    return solid_of(moved(sphere_mesh(1, 20, 30), {shift, shift, shift}));
  };
  EXPECT_TRUE(overlaps(fresh(0), fresh(0.5)));
  EXPECT_FALSE(overlaps(fresh(0), fresh(1.2)));
  EXPECT_FALSE(overlaps(complement(fresh(0)), fresh(0)));
}

TEST(HalfSpace, ObeysTheSetLaws) {
  const Solid window = box_solid({-1, -1, -1}, {5, 5, 5});
  for (const std::uint64_t seed : seeds(25)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const OrientedPlane plane = lattice_plane(random);
    const Solid a = half_space(plane), b = half_space(lattice_plane(random));
    const Solid c = seed % 2 == 0 ? lattice_solid(random) : half_space(lattice_plane(random));
    EXPECT_TRUE(same_set(complement(a), half_space(plane.flipped())));
    EXPECT_FALSE(a.is_bounded() || a.is_empty() || same_set(a, complement(a)));
    EXPECT_TRUE(same_set(a & (b | c), (a & b) | (a & c)));
    EXPECT_TRUE(same_set(complement(unite({a, b, c})), subtract(complement(c), {a, b})));
    EXPECT_TRUE(same_set(symmetric_difference({a, c, a}), c));
    EXPECT_TRUE(same_set(((a - b) | c) & window, ((a & window) - b) | (c & window)));
    EXPECT_TRUE(same_set((a | c).transformed(skew) & window.transformed(skew),
                         ((a | c) & window).transformed(skew)));
    const Solid endless = (a - b) | c, clipped = endless & window;
    for (int i = 0; i < 8; ++i) {
      const Vec3 point = lattice_point(random, 0, 8, 0.5);
      ASSERT_EQ(endless.classify(point), clipped.classify(point));
    }
  }
}

TEST(HalfSpace, KnowsWhatHappensFarAway) {
  const Solid tilted = half_space(OrientedPlane::with_normal({0, 0, 1}, {1e-40, 0, 1}));
  const Solid sliver = below(2, 0) - tilted;  // It begins at x = 1e40.
  EXPECT_FALSE(sliver.is_empty());
  EXPECT_FALSE(sliver.is_bounded());
  EXPECT_EQ(sliver.area(), INFINITY);
  EXPECT_TRUE((sliver & below(0, 9e39)).is_empty());
  EXPECT_TRUE(contains(below(2, 1), below(2, 0)));
  EXPECT_FALSE(overlaps(below(2, 0), complement(below(2, 0))));
  EXPECT_EQ(below(2, 0).raycast({{0, 0, 1}, {0x1p70, 0, -1}}).value().point, (Vec3{0x1p70, 0, 0}));
  EXPECT_FALSE(below(2, 0).raycast({{0, 0, -1}, {1, 0, -1}}));
  EXPECT_THROW((void)sliver.to_mesh(), Error);
}

TEST(HalfSpace, ABoundedIntersectionIsASolidLikeAnyOther) {
  const Solid corner = half_space(OrientedPlane::with_normal({1, 1, 1}, {1, 1, 1}));
  const Solid open = subtract(corner, {below(0, 0), below(1, 0)}), closed = open - below(2, 0);
  EXPECT_FALSE(open.is_bounded());
  EXPECT_EQ(closed.to_mesh().triangles.size(), 4U);
  EXPECT_NEAR(closed.volume(), 4.5, 1e-14);
  EXPECT_NEAR(complement(complement(closed) | box_solid({0, 0, 0}, {1, 1, 1})).volume(), 3.5,
              1e-14);
  EXPECT_TRUE(exports_faithfully(closed.transformed(skew)));
  std::vector<Solid> many;
  many.reserve(300);
  for (int i = 0; i < 300; ++i) many.push_back(below(0, 1 + i));
  EXPECT_THROW((void)intersect(many), Error);
  many.push_back(box_solid({0, 0, 0}, {2, 2, 2}));
  EXPECT_EQ(intersect(many).volume(), 4);
}

TEST(Split, GivesHalvesThatMakeUpTheSolid) {
  for (const std::uint64_t seed : seeds(30)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Solid first = lattice_solid(random), solid = first | lattice_solid(random);
    const OrientedPlane plane = lattice_plane(random);
    const auto [front, back] = split(solid, plane);
    EXPECT_TRUE(same_set(front | back, solid));
    EXPECT_TRUE(contains(half_space(plane), back));
    EXPECT_FALSE(overlaps(half_space(plane), front));
    EXPECT_TRUE(exports_faithfully(front));
  }
}

TEST(Components, KeepTheirCavities) {
  const auto cube = [](double half) {
    return box_solid({-half, -half, -half}, {half, half, half});
  };
  const Solid nest = (cube(5) - cube(4)) | (cube(3) - cube(2)) | cube(1);
  std::vector<double> volumes;
  for (const Solid& part : components(nest)) volumes.push_back(std::round(part.volume()));
  std::ranges::sort(volumes);
  EXPECT_EQ(volumes, (std::vector<double>{8, 152, 488}));
  EXPECT_TRUE(same_set(unite(components(nest.transformed(skew))), nest.transformed(skew)));
  EXPECT_TRUE(components(Solid()).empty());
  EXPECT_THROW((void)components(complement(nest)), Error);
}

TEST(Components, JoinExactlyWhatTouches) {
  const Solid cone = solid_of(cone_mesh(1, 1, 5));
  EXPECT_EQ(components(cone | box_solid({-3, -2, 1}, {4, 9, 2})).size(), 1U);
  EXPECT_EQ(components(cone | box_solid({-3, -2, std::nextafter(1.0, 2)}, {4, 9, 2})).size(), 2U);
  for (const std::uint64_t seed : seeds(20)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    std::vector<Solid> tools;
    tools.reserve(8);
    for (int i = 0; i < 8; ++i) tools.push_back(lattice_solid(random));
    const Solid solid = subtract(lattice_solid(random), tools) |
                        solid_of(moved(box_mesh({}, {1, 1, 1}), {9, 0, 0}));
    const std::vector<Solid> parts = components(solid);
    EXPECT_TRUE(same_set(unite(parts), solid));
    EXPECT_EQ(components(solid.transformed(skew)).size(), parts.size());
    for (const Solid& part : parts) EXPECT_TRUE(exports_faithfully(part));
  }
}

TEST(MassProperties, MatchClosedFormsToTheLastDigit) {
  const MassProperties box = mass_properties(box_solid({1e9, 0, -1}, {1e9 + 1, 2, 2}));
  EXPECT_EQ(box.volume, 6);
  EXPECT_EQ(box.centre, (Vec3{1e9 + 0.5, 1, 0.5}));
  EXPECT_EQ(box.inertia, (decltype(box.inertia){{{6.5, 0, 0}, {0, 5, 0}, {0, 0, 2.5}}}));
  const MassProperties corner =
      mass_properties(box_solid({0, 0, 0}, {3, 5, 7}) &
                      half_space(OrientedPlane::with_normal({1, 0, 0}, {0.1, 0.1, 0.1})));
  EXPECT_EQ(corner.volume, 1.0 / 6);
  EXPECT_EQ(corner.centre, (Vec3{0.25, 0.25, 0.25}));
  EXPECT_EQ(corner.inertia[2][2], 1.0 / 80);
  EXPECT_EQ(corner.inertia[0][1], 1.0 / 480);
  EXPECT_EQ(mass_properties(box_solid({0, 0, 0}, {2e100, 2e100, 2e100})).centre.x, 1e100);
  EXPECT_EQ(mass_properties(Solid()).volume, 0);
}

}  // namespace
}  // namespace cleave::test
