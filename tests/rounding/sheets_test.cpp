// Solids whose faces meet in one line, where an exact boundary may have sheets that pass through
// each other.
#include <cleave/check.hpp>

#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

// The outline is convex and counter-clockwise.
Solid prism(const std::vector<Vec2>& outline, int quarter_turns) {
  Mesh mesh;
  const auto count = static_cast<std::uint32_t>(outline.size());
  for (const double z : {0.0, 1.0}) {
    for (Vec2 p : outline) {
      for (int i = 0; i < quarter_turns; ++i) p = {-p.y, p.x};
      mesh.vertices.push_back({p.x, p.y, z});
    }
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t next = (i + 1) % count;
    mesh.triangles.insert(mesh.triangles.end(),
                          {{i, next, count + next}, {i, count + next, count + i}});
    if (i > 0 && next > 0)
      mesh.triangles.insert(mesh.triangles.end(), {{0, next, i}, {count, count + i, count + next}});
  }
  return solid_of(mesh);
}

Solid random_expression(Random& random, int depth, const Context& context) {
  if (depth == 0) {
    const std::array<std::vector<Vec2>, 6> outlines = {{
        {{-4, -2}, {0, -2}, {0, 2}, {-4, 2}},
        {{-4, 0}, {0, 0}, {0, 2}, {-4, 2}},
        {{0, 0}, {1, 3}, {-1, 3}, {-1, 1}},
        {{0, 0}, {1, 1}, {1, 3}, {-1, 3}},
        {{0, 0}, {1, 1}, {1, 3}, {-1, 3}, {-1, 1}},
        {{-1, -1}, {1, 1}, {1, 3}, {-3, 3}, {-3, -1}},
    }};
    const std::vector<Vec2>& outline = outlines[draw(random, 0, 5)];
    return prism(outline, draw(random, 0, 3));
  }
  const Solid a = random_expression(random, depth - 1, context);
  const Solid b = random_expression(random, depth - 1, context);
  // Unions first, which gather wedges round the line.
  switch (depth == 1 ? 0 : draw(random, 0, 3)) {
    case 0:
      return unite(a, b, context);
    case 1:
      return intersect(a, b, context);
    case 2:
      return subtract(a, b, context);
    default:
      return symmetric_difference(a, b, context);
  }
}

TEST(SheetsInOneLine, ArePartedThereWithoutMending) {
  const std::vector<Vec2> block = {{-4, -2}, {0, -2}, {0, 2}, {-4, 2}},
                          wedge = {{0, 0}, {1, 3}, {-1, 3}, {-1, 1}};
  const std::vector<Vec2> other_wedge = {{0, 0}, {1, -1}, {3, -1}, {3, 1}};
  const Solid solid =
      (prism(block, 1) | prism(wedge, 0)) & (prism(block, 0) | prism(other_wedge, 0));
  ExportReport report;
  const Mesh mesh = solid.to_mesh({.report = &report});
  EXPECT_TRUE(check_mesh(mesh).empty());
  EXPECT_EQ(report.rounds, 0);
  for (const auto& [x, y, z] : mesh.vertices)
    EXPECT_EQ(std::round(x) + std::round(y) + std::round(z), x + y + z);
}

TEST(SheetsInOneLine, AreExportedWithoutCrossing) {
  for (const std::uint64_t seed : seeds(600)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Solid solid =
        random_expression(random, seed % 8 == 0 ? 3 : 2, {.full_tree = seed % 5 == 0});
    ASSERT_TRUE(check_mesh(solid.to_mesh()).empty());
    ASSERT_TRUE(exports_faithfully(solid));
  }
}

}  // namespace
}  // namespace cleave::test
