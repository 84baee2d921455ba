// Visibility order against a z-buffer, which sorts the input polygons on each pixel's ray by depth.
#include <algorithm>
#include <cmath>
#include <set>

#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

using Polygons = std::vector<std::vector<Vec3>>;
using Layers = std::vector<std::uint32_t>;  // The sources on one pixel, from back to front.

constexpr std::array splitters = {Splitter::expected_cost, Splitter::input_order, Splitter::random};

Vec3 less(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
double triple(Vec3 a, Vec3 b, Vec3 c) {
  return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
         a.z * (b.x * c.y - b.y * c.x);
}

bool covers(std::span<const Vec3> polygon, Vec3 eye, Vec3 ray) {
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    const Vec3 a = less(polygon[0], eye), b = less(polygon[i - 1], eye), c = less(polygon[i], eye);
    const double sense = triple(a, b, c);
    if (std::abs(sense) > 1e-10 && sense * triple(a, b, ray) > 0 && sense * triple(b, c, ray) > 0 &&
        sense * triple(c, a, ray) > 0) {
      return true;
    }
  }
  return false;
}

// Each pixel's ray goes from the eye to a point of an oblique screen through the scene.
std::vector<Vec3> rays_from(Vec3 eye) {
  std::vector<Vec3> rays;
  for (int row = 0; row < 24; ++row) {
    for (int column = 0; column < 24; ++column) {
      const double x = column * 0.1731 + 0.0137, y = row * 0.1713 + 0.0291;
      rays.push_back(less({x, y, 1.1 + 0.3137 * x + 0.1171 * y}, eye));
    }
  }
  return rays;
}

Layers z_buffer(const Polygons& polygons, const Layers& sources, Vec3 eye, Vec3 ray) {
  std::vector<std::pair<double, std::uint32_t>> hits;
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    const std::vector<Vec3>& p = polygons[i];
    if (!covers(p, eye, ray)) continue;
    const Vec3 u = less(p[1], p[0]), v = less(p[2], p[0]);
    const double depth = triple(u, v, less(p[0], eye)) / triple(u, v, ray);
    hits.emplace_back(-static_cast<float>(depth), sources.empty() ? i : sources[i]);
  }
  std::ranges::sort(hits);
  Layers layers;
  for (const auto& hit : hits) layers.push_back(hit.second);
  return layers;
}

// Every layer must be right, as transparency needs. Returns the most on one pixel.
std::size_t expect_right_picture(const BspTree& tree, const Polygons& polygons, Vec3 eye,
                                 const Layers& sources = {}) {
  std::vector<const TreeFace*> order, reverse;
  tree.back_to_front(eye, [&](const TreeFace& face) { order.push_back(&face); });
  EXPECT_TRUE(tree.front_to_back(eye, [&](const TreeFace& face) {
    reverse.push_back(&face);
    return true;
  }));
  EXPECT_TRUE(std::equal(order.begin(), order.end(), reverse.rbegin(), reverse.rend()));
  EXPECT_EQ(order.size(), tree.statistics().fragments);
  std::size_t most = 0, wrong = 0;
  for (const Vec3 ray : rays_from(eye)) {
    Layers painted;
    for (const TreeFace* face : order) {
      if (covers(face->corners, eye, ray)) painted.push_back(face->source);
    }
    const Layers expected = z_buffer(polygons, sources, eye, ray);
    const std::optional<TreeHit> hit = tree.trace(eye, ray);
    const bool traced = expected.empty() ? !hit : hit && hit->face->source == expected.back();
    wrong += painted == expected && traced ? 0 : 1;
    most = std::max(most, expected.size());
  }
  EXPECT_EQ(wrong, 0);
  return most;
}

TEST(Visibility, ThreePolygonsThatOverlapInACycle) {
  const Polygons planks = {{{0, 0.5, 0}, {4, 0.5, 1}, {4, 1.5, 1}, {0, 1.5, 0}},
                           {{3, 0, 0}, {4, 0, 0}, {2, 4, 1}, {1, 4, 1}},
                           {{2, 4, 0}, {3, 4, 0}, {1, 0, 1}, {0, 0, 1}}};
  const Vec3 eye = {2, 2, 30};
  std::set<Layers> pairs;
  for (const Vec3 ray : rays_from(eye)) pairs.insert(z_buffer(planks, {}, eye, ray));
  for (const Layers& pair : {Layers{1, 0}, Layers{2, 1}, Layers{0, 2}}) {
    ASSERT_TRUE(pairs.contains(pair));
  }
  for (const Splitter splitter : splitters) {
    const BspTree tree = BspTree::from_polygons(planks, {splitter});
    EXPECT_GT(tree.statistics().fragments, 3);
    expect_right_picture(tree, planks, eye);
  }
}

TEST(Visibility, LatticeScenesFromEyesInTheirPlanes) {
  for (const std::uint64_t seed : seeds(12)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto step = [&] { return 1.0 * draw(random, 0, 4); };
    Polygons scene(16);
    for (std::vector<Vec3>& triangle : scene) {
      for (int k = 0; k < 3; ++k) triangle.push_back({step(), step(), step()});
    }
    scene[0] = {{0, 0, 2}, {4, 0, 2}, {4, 3, 2}, {2, 4, 2}, {0, 3, 2}};
    scene[1] = {{1, 1, 2}, {1, 3, 2}, {3, 1, 2}};
    const BspTree tree = BspTree::from_polygons(scene, {splitters[seed % 3], seed});
    for (const Vec3 eye : {Vec3{-3.25, 7.125, 2}, Vec3{2.125, 1.3125, 2}, Vec3{1.7, -2.3, 9.1}}) {
      EXPECT_GT(expect_right_picture(tree, scene, eye), 1);
    }
  }
}

TEST(Visibility, TransparentSolidsThatPassThroughEachOther) {
  const std::array solids = {box_solid({0, 0, 0}, {3, 3, 3}) - box_solid({1, 1, -1}, {2, 2, 4}),
                             solid_of(moved(sphere_mesh(1.5, 5, 7), {2.6, 2.3, 2.1}))};
  Polygons triangles;
  Layers sources;
  for (std::uint32_t i = 0; i < 2; ++i) {
    const Mesh mesh = solids[i].to_mesh();
    for (const auto& [a, b, c] : mesh.triangles) {
      triangles.push_back({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
      sources.push_back(i);
    }
  }
  for (const Splitter splitter : splitters) {
    const BspTree tree = BspTree::from_solids(solids, {splitter});
    EXPECT_GE(expect_right_picture(tree, triangles, {9, -7, 3}, sources), 6);
  }
}

TEST(Visibility, FrontToBackStopsWhenTold) {
  const BspTree tree = BspTree::from_solid(box_solid({0, 0, 0}, {1, 1, 1}));
  int visits = 0;
  EXPECT_FALSE(tree.front_to_back({5, 5, 5}, [&](const TreeFace&) { return ++visits < 3; }));
  EXPECT_EQ(visits, 3);
  EXPECT_THROW(tree.back_to_front({NAN, 0, 0}, [](const TreeFace&) {}), Error);
}

// A segment is checked as the wall that stands on it.
TEST(Visibility, SegmentsInThePlane) {
  const auto wall_on = [](const LineSegment& s) -> std::vector<Vec3> {
    return {{s.from.x, s.from.y, -1},
            {s.to.x, s.to.y, -1},
            {s.to.x, s.to.y, 1},
            {s.from.x, s.from.y, 1}};
  };
  for (const std::uint64_t seed : seeds(12)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto point = [&] { return Vec2{1.0 * draw(random, 0, 5), 1.0 * draw(random, 0, 5)}; };
    std::vector<LineSegment> segments = {{{0, 2}, {5, 2}}};
    for (int i = 0; i < 20; ++i) segments.push_back({point(), point()});
    Polygons walls(segments.size());
    std::ranges::transform(segments, walls.begin(), wall_on);
    const SegmentTree tree = SegmentTree::from_segments(segments, {splitters[seed % 3], seed});
    const Vec3 eye = {2.3125, 2, 0};
    std::vector<TreeSegment> order;
    tree.back_to_front({eye.x, eye.y}, [&](const TreeSegment& piece) { order.push_back(piece); });
    EXPECT_FALSE(tree.front_to_back({eye.x, eye.y}, [&](const TreeSegment& piece) {
      return piece.segment.from != order.back().segment.from;
    }));
    for (int pixel = 0; pixel < 200; ++pixel) {
      const Vec3 ray = {std::cos(0.0314 * pixel + 0.01), std::sin(0.0314 * pixel + 0.01), 0};
      Layers painted;
      for (const TreeSegment& piece : order) {
        if (covers(wall_on(piece.segment), eye, ray)) painted.push_back(piece.source);
      }
      ASSERT_EQ(painted, z_buffer(walls, {}, eye, ray));
    }
  }
}

}  // namespace
}  // namespace cleave::test
