// The invariants of trees, against oracles that look at every face.
#include <numbers>
#include <set>

#include "bsp/partition.hpp"
#include "bsp/winding.hpp"
#include "solid/access.hpp"
#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

// Clips the polygon to the cell, with a real shift in place of the infinitesimal one. On a lattice
// this coarse the two are alike.
bool meets_by_clipping(Polygon polygon, const Box& cell) {
  constexpr Point shift = {0x1p-12, 0x1p-24, 0x1p-36};
  Arena arena;
  std::vector<Ref<Plane>> walls;
  for (int i = 0; i < 6 && !polygon.empty(); ++i) {
    const int axis = i / 2;
    const double value = (i % 2 == 0 ? cell.low : cell.high)[axis] + shift[axis];
    if (std::isinf(value)) continue;
    const Halves halves = split(polygon, *walls.emplace_back(Ref<Plane>::make(axis, value)), arena);
    polygon = i % 2 == 0 ? halves.front : halves.back;
  }
  return !polygon.empty();
}

TEST(Cells, MeetJustThePolygonsThatClippingLeavesSomethingOf) {
  int met = 0, missed = 0;
  for (const std::uint64_t seed : seeds(300)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Solid solid = solid_of(lattice_tetrahedron_mesh(random, 4));
    for_each_face(SolidAccess::tree(solid), [&](Face face) {
      for (int round = 0; round < 8; ++round) {
        Box cell = Box::everything();
        for (int k = 0; k < 3; ++k) {
          const int low = draw(random, 0, 3);
          if (draw(random, 0, 4) != 0) cell.low[k] = low;
          if (draw(random, 0, 4) != 0) cell.high[k] = low + draw(random, 1, 2);
        }
        const FacePolygon polygon(face);
        const bool expected = meets_by_clipping(polygon, cell);
        EXPECT_EQ(meets(polygon, face.box(), cell), expected);
        ++(expected ? met : missed);
      }
    });
  }
  EXPECT_GT(std::min(met, missed), 1000);
}

// The sum of the faces' solid angles, for a point that is on none.
int winding_by_angles(const Mesh& mesh, const Point& point) {
  double sum = 0;
  for (const auto& [i, j, k] : mesh.triangles) {
    const auto direction = [&](std::uint32_t index) {
      const Point ray = to_point(mesh.vertices[index]) - point;
      return scaled(ray, 1 / std::sqrt(dot(ray, ray)));
    };
    const Point a = direction(i), b = direction(j), c = direction(k);
    sum += std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
  }
  return static_cast<int>(std::lround(sum / (2 * std::numbers::pi)));
}

int winding_in(const Tree& tree, const Point& point) {
  Box cell = Box::everything();
  const Tree list = locate(tree, cell, Vertex::exact(point));
  return winding_at(list, cell, Vertex::exact(point));
}

TEST(Windings, OfPointsOnFacesEdgesAndCornersAreThoseOfTheShiftedPoints) {
  for (const std::uint64_t seed : seeds(6)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Mesh soup;
    for (int i = 0; i < 25; ++i) soup = joined(soup, lattice_tetrahedron_mesh(random, 3));
    const Tree tree = SolidAccess::tree(solid_of(soup));
    for (int round = 0; round < 60; ++round) {
      Point point;
      for (double& c : point) c = 0.5 * draw(random, 0, 6);
      EXPECT_EQ(winding_in(tree, point), winding_by_angles(soup, point + Point{1e-3, 1e-5, 1e-7}));
    }
  }
}

class TreeAudit {
 public:
  explicit TreeAudit(const Solid& solid) : root_(SolidAccess::tree(solid)) {
    for_each_face(root_, [&](Face face) { faces_.push_back(face); });
    visit(root_, Box::everything());
  }

 private:
  void visit(const Tree& tree, const Box& cell) {
    if (!tree.is_wall()) return visit_leaf(tree, cell);
    const Node& node = *tree.node();
    EXPECT_LE(node.height, 4 * static_cast<int>(std::bit_width(node.count)));
    EXPECT_EQ(node.count, tree.low().count() + tree.high().count());
    EXPECT_FALSE(tree.low().is_cell() && tree.low() == tree.high());
    if (!node.wall.divides(cell)) return visit(narrowed(tree, cell), cell);
    EXPECT_EQ(tree.winding(), tree.low().winding());
    visit(tree.low(), node.wall.below(cell));
    visit(tree.high(), node.wall.above(cell));
  }

  void visit_leaf(const Tree& tree, const Box& cell) {
    std::multiset<std::pair<std::uint64_t, bool>> listed, meeting;
    for (std::size_t i = 0; i < tree.count(); ++i) {
      const Face face = tree.face(i);
      listed.emplace(face.hash(), face.flipped());
      EXPECT_FALSE(face.box().clipped_to(tree.node()->bounds).is_empty());
      if (i < tree.node()->interior) {
        EXPECT_TRUE(!face.is_fragment() && at_home(face, cell));
      }
    }
    int winding = root_.winding();
    for (const Face face : faces_) {
      const Box box = face.box();
      if (!box.clipped_to(cell).is_empty() && meets(FacePolygon(face), box, cell)) {
        meeting.emplace(face.hash(), face.flipped());
      }
      winding += crossing(face, box, -infinity, Vertex::exact(cell.low), 0);
    }
    EXPECT_TRUE(listed == meeting) << listed.size() << " faces listed, of " << meeting.size();
    EXPECT_EQ(tree.winding(), winding);
  }

  Tree root_;
  std::vector<Face> faces_;
};

Solid any_operand(Random& random) {
  switch (draw(random, 0, 3)) {
    case 0:
      return solid_of(lattice_tetrahedron_mesh(random, 3));
    case 1:
      return solid_of(tumbled(cylinder_mesh(0.3, -3, 3, 20), random, 1.5));
    case 2:
      return solid_of(tumbled(sphere_mesh(0.6, 10, 14), random, 2));
    default:
      return solid_of(sphere_mesh(0.7, 8, 10))
          .transformed(
              {{{{0.6, 0.8, 0, draw_real(random, -1, 2)}, {-0.8, 0.6, 0, 1}, {0, 0, -1, 1}}}});
  }
}

TEST(Trees, KeepTheirInvariantsThroughChainsOfMerges) {
  for (const std::uint64_t seed : seeds(4)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Solid solid = solid_of(sphere_mesh(2, 20, 30));
    for (int step = 0; step < 10; ++step) {
      const Context context = {.full_tree = seed % 4 == 3 && step < 3};
      const Solid next = any_operand(random);
      const int choice = draw(random, 0, 3);
      solid = choice == 0   ? unite(next, solid, context)
              : choice == 1 ? symmetric_difference(solid, next, context)
              : choice == 2 ? subtract(solid, next, context)
                            : complement(unite(solid, next, context));
      if (step % 3 == 0) TreeAudit{solid};
    }
  }
}

// What a solid keeps alive.
struct Census {
  std::size_t nodes = 0, listed_faces = 0;
  std::set<const Source*> sources;

  explicit Census(const Solid& solid) { add(SolidAccess::tree(solid).node()); }

  void add(const Node* node) {
    if (node == nullptr) return;
    ++nodes;
    for (const Node* child : {node->low.node(), node->high.node(), node->expansion.load()})
      add(child);
    if (node->height > 0) return;
    listed_faces += node->count;
    for (const Face face : node->faces()) {
      if (!face.is_fragment()) sources.insert(&face.triangle().source());
    }
  }
};

// Each pass mills away all that the one before left, so the boundary stays about the same.
TEST(Trees, FollowThePresentBoundaryOverALongChain) {
  Solid stock = box_solid({-2, -2, -40}, {6, 6, 0});
  std::optional<Census> early;
  std::size_t early_triangles = 0;
  std::weak_ptr<const Vector<Point>> first_tool;
  for (int pass = 0; pass < 24; ++pass) {
    for (int i = 0; i < 16; ++i) {
      const int row = i / 4;
      const Solid tool =
          solid_of(moved(sphere_mesh(1.3, 4, 8), {0.5 + i % 4, 0.5 + row, -0.9 * pass}));
      if (pass + i == 0) first_tool = SolidAccess::tree(tool).node()->sole_source()->points();
      stock = stock - tool;
    }
    stock = stock - box_solid({-3, -3, 0.1 - 0.9 * pass}, {7, 7, 1});
    if (pass != 3) continue;
    early.emplace(stock);
    early_triangles = stock.to_mesh().triangles.size();
  }
  const Census late(stock);
  EXPECT_LE(late.nodes, late.listed_faces / 12);
  EXPECT_LE(late.listed_faces, 2 * early->listed_faces);
  EXPECT_LE(late.sources.size(), 2 * early->sources.size());
  EXPECT_LE(stock.to_mesh().triangles.size(), early_triangles * 5 / 4);
  EXPECT_TRUE(first_tool.expired());
  TreeAudit{stock};
}

void collect_nodes(const Node* node, std::set<const Node*>& nodes) {
  if (node == nullptr || !nodes.insert(node).second) return;
  collect_nodes(node->low.node(), nodes);
  collect_nodes(node->high.node(), nodes);
}

TEST(Trees, ShareAllThatASmallCutDoesNotTouch) {
  const Mesh mesh = sphere_mesh(1, 100, 200);
  Random random(1);
  const auto tool = [&] {
    const Vec3 place = mesh.vertices[random() % mesh.vertices.size()];
    return solid_of(moved(tumbled(sphere_mesh(0.03, 4, 6), random, 0.01), place));
  };
  Solid before = solid_of(mesh);
  for (int i = 0; i < 100; ++i) before = before - tool();
  const Solid after = before - tool();
  std::set<const Node*> nodes;
  collect_nodes(SolidAccess::tree(before).node(), nodes);
  const std::size_t old_nodes = nodes.size();
  collect_nodes(SolidAccess::tree(after).node(), nodes);
  EXPECT_LT(after.volume(), before.volume());
  EXPECT_LT(nodes.size() - old_nodes, old_nodes / 8);
}

}  // namespace
}  // namespace cleave::test
