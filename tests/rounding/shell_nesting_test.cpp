#include "rounding/shell_nesting.hpp"

#include "support/solids.hpp"

namespace cleave::test {
namespace {

bool faces_outwards(const Mesh& mesh) {
  Vector<Point> vertices;
  for (const Vec3& vertex : mesh.vertices) vertices.push_back(to_point(vertex));
  return Job::result_of({}, [&](Job& job) {
    const EdgeRings rings(mesh.triangles, vertices.size(), job);
    return shells_face_outwards(ShellVolumes({vertices, mesh.triangles}, rings, 1, job), mesh, 0,
                                job);
  });
}

TEST(ShellNesting, WantsCavitiesInBodiesAndBodiesInTheOpen) {
  const Mesh outer = box_mesh({0, 0, 0}, {5, 5, 5}), middle = box_mesh({1, 1, 1}, {4, 4, 4});
  const Mesh inner = box_mesh({2, 2, 2}, {3, 3, 3}), beside = moved(inner, {-4, 0, 0});
  EXPECT_TRUE(faces_outwards(outer));
  EXPECT_TRUE(faces_outwards(joined(outer, beside)));
  EXPECT_TRUE(faces_outwards(joined(joined(outer, reversed(middle)), inner)));
  EXPECT_FALSE(faces_outwards(reversed(outer)));
  EXPECT_FALSE(faces_outwards(joined(outer, inner)));
  EXPECT_FALSE(faces_outwards(joined(outer, reversed(beside))));
  EXPECT_FALSE(faces_outwards(joined(joined(outer, reversed(middle)), reversed(inner))));
}

}  // namespace
}  // namespace cleave::test
