// Degenerate results are written, read back by CGAL, and judged by CGAL's exact predicates.
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/IO/OFF.h>
#include <CGAL/IO/STL.h>
#include <CGAL/Polygon_mesh_processing/polygon_soup_to_polygon_mesh.h>

#include <cleave/io.hpp>
#include <map>
#include <sstream>

#include "support/solids.hpp"

namespace cleave::test {
namespace {

using Point3 = CGAL::Epick::Point_3;
using Triangle3 = CGAL::Epick::Triangle_3;

// How the corners of `b` lie against the plane of `a`: bit 0 if some are above, bit 1 if below.
int spread(const Triangle3& a, const Triangle3& b) {
  int bits = 0;
  for (int i = 0; i < 3; ++i) {
    const int side = CGAL::orientation(a[0], a[1], a[2], b[i]);
    bits |= side > 0 ? 1 : side < 0 ? 2 : 0;
  }
  return bits;
}

// Two convex sets have no inner point in common exactly if a plane has one on each closed side. For
// triangles that straddle each other's planes, that plane holds an edge of one and a corner of the
// other; within one plane, it is the line of an edge.
bool an_edge_parts(const Triangle3& a, const Triangle3& b, bool coplanar) {
  for (int i = 0; i < 3; ++i) {
    if (coplanar) {
      const auto beyond = [&](int j) {
        return CGAL::coplanar_orientation(a[i], a[i + 1], a[i + 2], b[j]) <= 0;
      };
      if (beyond(0) && beyond(1) && beyond(2)) return true;
      continue;
    }
    for (int j = 0; j < 3; ++j) {
      const auto side = [&](const Point3& p) -> int {
        return CGAL::orientation(a[i], a[i + 1], b[j], p);
      };
      const int own = side(a[i + 2]);
      if (own != 0 && side(b[j + 1]) != own && side(b[j + 2]) != own) return true;
    }
  }
  return false;
}

bool interiors_meet(const Triangle3& a, const Triangle3& b) {
  const int bits = spread(a, b);
  if (bits != 0 && (bits != 3 || spread(b, a) != 3)) return false;
  return !an_edge_parts(a, b, bits == 0) && !an_edge_parts(b, a, bits == 0);
}

struct ReadBack {
  std::vector<Point3> points;
  std::vector<std::vector<std::size_t>> faces;
  int flat = 0, crossing = 0, open = 0;

  ReadBack(const Mesh& mesh, Format format) {
    std::stringstream file;
    write_mesh(file, mesh, {.format = format});
    EXPECT_TRUE(format == Format::off ? CGAL::IO::read_OFF(file, points, faces)
                                      : CGAL::IO::read_STL(file, points, faces));
    EXPECT_EQ(faces.size(), mesh.triangles.size());
    std::map<std::pair<Point3, Point3>, int> balance;
    std::vector<Triangle3> earlier;
    for (const auto& face : faces) {
      const Triangle3 triangle(points[face[0]], points[face[1]], points[face[2]]);
      for (int i = 0; i < 3; ++i) {
        ++balance[{triangle[i], triangle[i + 1]}];
        --balance[{triangle[i + 1], triangle[i]}];
      }
      if (triangle.is_degenerate()) {
        ++flat;
        continue;
      }
      for (const Triangle3& other : earlier) {
        crossing +=
            CGAL::do_overlap(triangle.bbox(), other.bbox()) && interiors_meet(triangle, other) ? 1
                                                                                               : 0;
      }
      earlier.push_back(triangle);
    }
    for (const auto& [edge, surplus] : balance) open += surplus != 0 ? 1 : 0;
  }
};

// Returns how many of the two files needed more than plain rounding.
int expect_clean_files(const Solid& solid) {
  int mended = 0;
  for (const Format format : {Format::off, Format::stl}) {
    ExportReport report;
    const Precision precision = precision_of({}, {.format = format});
    const Mesh mesh = solid.to_mesh({.precision = precision, .report = &report});
    const ReadBack file(mesh, format);
    EXPECT_EQ(file.flat, 0);
    EXPECT_EQ(file.crossing, 0);
    EXPECT_EQ(file.open, 0);
    EXPECT_TRUE(format == Format::stl ||
                CGAL::Polygon_mesh_processing::is_polygon_soup_a_polygon_mesh(file.faces));
    EXPECT_TRUE(is_closed(mesh));
    EXPECT_NEAR(volume_of(mesh), solid.volume(),
                (format == Format::stl ? 1e-4 : 1e-11) * solid.volume());
    mended += report.rounds > 0 ? 1 : 0;
  }
  return mended;
}

TEST(CleanFiles, TheJudgeSeesCrossingsAndOverlapsButNotTouches) {
  const Mesh cube = box_mesh({0, 0, 0}, {1, 1, 1});
  EXPECT_GT(ReadBack(joined(cube, moved(cube, {0.3, 0.4, 0.55})), Format::off).crossing, 0);
  EXPECT_GT(ReadBack(joined(cube, moved(cube, {1, 0.4, 0.55})), Format::off).crossing, 0);
  EXPECT_EQ(ReadBack(joined(cube, moved(cube, {1, 1, 0.5})), Format::off).crossing, 0);
}

TEST(CleanFiles, SolidsThatTouchThemselves) {
  const Solid cube = box_solid({0, 0, 0}, {1, 1, 1}), beside = box_solid({1, 1, 0}, {2, 2, 1});
  expect_clean_files(cube | beside);
  expect_clean_files(cube | box_solid({1, 1, 1}, {2, 2, 2}));
  // Both ends of the shared edge have one fan, so copying vertices alone cannot part it.
  expect_clean_files(box_solid({-1, -1, -1}, {3, 3, 2}) - (cube | beside));
  expect_clean_files(
      unite({cube, beside, box_solid({0, 0, -1}, {2, 2, 0}), box_solid({0, 0, 1}, {2, 2, 2})}));
  Random random(2);
  for (int i = 0; i < 12; ++i) {
    const Solid first = solid_of(lattice_tetrahedron_mesh(random, 4));
    expect_clean_files(symmetric_difference(first, solid_of(lattice_tetrahedron_mesh(random, 4))));
  }
}

TEST(CleanFiles, SkinsAndCracksBetweenTiltedFaces) {
  int mended = 0;
  for (int seed = 0; seed < 6; ++seed) {
    const auto tilted = [&](Vec3 low, Vec3 high) {
      Random random(seed);
      return solid_of(tumbled(box_mesh(low, high), random, 2));
    };
    mended += expect_clean_files(tilted({0, 0, 0}, {4, 4, 2}) - tilted({1, 0, 1}, {2, 4, 2}));
    mended += expect_clean_files(tilted({0, 0, 0}, {4, 4, 2}) | tilted({1, 0, 2}, {3, 2, 3}));
  }
  EXPECT_GT(mended, 0);
}

TEST(CleanFiles, AToolOnItsOwnRoundedCut) {
  Random random(4);
  int mended = 0;
  for (const Precision precision : {Precision::float64, Precision::float32}) {
    const Solid tool = solid_of(tumbled(cylinder_mesh(0.3, -3, 3, 12), random, 0.4));
    const Solid drilled =
        solid_of((box_solid({-1, -1, -1}, {1, 1, 1}) - tool).to_mesh({.precision = precision}));
    mended += expect_clean_files(drilled - tool);
    mended += expect_clean_files(drilled | tool);
  }
  EXPECT_GT(mended, 0);
}

TEST(CleanFiles, NearlyEqualSolidsUnderAnExactTransform) {
  const Solid cone = solid_of(cone_mesh(1, 2, 24));
  const Affine turn = {{{{1, -3e-16, 0, 0}, {3e-16, 1, 1e-16, 0}, {0, 0, 1, 1e-16}}}};
  EXPECT_GT(expect_clean_files(cone | cone.transformed(turn)), 0);
  expect_clean_files(box_solid({5, 5, 5}, {6, 6, 6}) | (cone - cone.transformed(turn)));
}

}  // namespace
}  // namespace cleave::test
