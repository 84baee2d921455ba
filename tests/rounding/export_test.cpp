#include <gmock/gmock.h>

#include <cleave/io.hpp>
#include <cmath>
#include <map>
#include <set>
#include <sstream>

#include "support/solids.hpp"

namespace cleave::test {
namespace {

using Vector3 = std::array<double, 3>;

Vector3 minus(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
double inner(const Vector3& a, const Vector3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Vector3 normal(const Mesh& mesh, std::size_t face) {
  const auto [a, b, c] = mesh.triangles[face];
  const Vector3 u = minus(mesh.vertices[b], mesh.vertices[a]),
                v = minus(mesh.vertices[c], mesh.vertices[a]);
  return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
}

Solid named(const Mesh& mesh, std::uint32_t operand) {
  return Solid::from_mesh(mesh, {.operand = operand});
}

Mesh tilted(const Mesh& mesh) {
  Random random(5);
  return tumbled(mesh, random, 1);
}

Mesh in_floats(const Mesh& mesh) {
  std::stringstream file;
  write_mesh(file, mesh, {.format = Format::stl});
  return read_mesh(file, {.format = Format::stl});
}

std::optional<ErrorCode> failure_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.code();
  }
  return std::nullopt;
}

TEST(Rounding, LeavesACleanResultAloneAndSaysSo) {
  Random random(1);
  const Mesh stock = sphere_mesh(1, 24, 48);
  ExportReport report = {.rounds = 7};
  const Mesh mesh =
      (solid_of(stock) - solid_of(tumbled(cylinder_mesh(0.2, -2, 2, 16), random, 0.2)))
          .to_mesh({.report = &report});
  EXPECT_EQ(report.rounds, 0);
  EXPECT_EQ(report.snapped_vertices, 0);
  EXPECT_LE(report.largest_move, 0x1p-52);
  EXPECT_GT(
      std::ranges::count_if(
          stock.vertices, [&](const Vec3& v) { return std::ranges::count(mesh.vertices, v) == 1; }),
      0.9 * static_cast<double>(stock.vertices.size()));
}

TEST(Rounding, ClosesAGapThatFloatsCannotHold) {
  const Solid pair =
      box_solid({0, 0, 0}, {1, 1, 1}) | box_solid({1 + 1e-9, 0.25, 0.25}, {2, 0.75, 0.75});
  EXPECT_EQ(count_shells(pair.to_mesh()), 2);
  ExportReport report;
  const Mesh mesh = pair.to_mesh({.precision = Precision::float32, .report = &report});
  EXPECT_EQ(count_shells(mesh), 1);
  EXPECT_DOUBLE_EQ(area_of(mesh), 8);
  EXPECT_GT(report.rounds, 0);
  EXPECT_TRUE(report.place);
}

TEST(Rounding, DropsASliverWithANoteButRefusesToLoseABody) {
  const ExportOptions floats = {.precision = Precision::float32};
  const auto with_plate = [](double x, double thickness) {
    return box_solid({x, 0, 0}, {x + 64, 64, 64}) |
           box_solid({x + 65, 0, 0}, {x + 65 + thickness, 1, 1});
  };
  ExportReport report;
  EXPECT_EQ(with_plate(0, 1e-9)
                .to_mesh({.precision = Precision::float32, .report = &report})
                .triangles.size(),
            12);
  EXPECT_EQ(report.lost_shells, 1);
  EXPECT_EQ(with_plate(4e6, 0.01).to_mesh().triangles.size(), 24);
  for (const Solid& solid : {with_plate(4e6, 0.01), box_solid({5e6, 0, 0}, {5e6 + 0.3, 4, 3}),
                             box_solid({0, 0, 0}, {1e39, 1, 1})}) {
    EXPECT_EQ(failure_of([&] { static_cast<void>(solid.to_mesh(floats)); }),
              ErrorCode::beyond_precision);
  }
}

TEST(Rounding, BodiesThatTouchComeApartByIndex) {
  const Mesh first = box_mesh({0, 0, 0}, {1, 1, 1});
  for (const Vec3 shift : {Vec3{1, 1, 0}, Vec3{1, 1, 1}}) {
    const Mesh mesh = solid_of(joined(first, moved(first, shift))).to_mesh();
    EXPECT_EQ(mesh.vertices.size(), 16);
    EXPECT_EQ(mesh.triangles.size(), 24);
  }
}

TEST(Rounding, CutFacesAreDelaunay) {
  const Solid plate = subtract(box_solid({0, 0, 0}, {10, 4, 1}),
                               {solid_of(moved(cylinder_mesh(1, -1, 2, 40), {2.1, 2.2, 0})),
                                solid_of(moved(cylinder_mesh(0.7, -1, 2, 31), {7, 1.5, 0}))});
  const Mesh mesh = plate.to_mesh();
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<double>> angles;
  for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
    const Triangle& t = mesh.triangles[face];
    if (!std::ranges::all_of(t, [&](std::uint32_t v) { return mesh.vertices[v].z == 1; })) continue;
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t a = t[(k + 1) % 3], b = t[(k + 2) % 3];
      const Vec3& apex = mesh.vertices[t[k]];
      angles[std::minmax(a, b)].push_back(
          std::atan2(normal(mesh, face)[2],
                     inner(minus(mesh.vertices[a], apex), minus(mesh.vertices[b], apex))));
    }
  }
  ASSERT_GT(angles.size(), 140);
  for (const auto& [edge, opposite] : angles) {
    if (opposite.size() == 2) {
      EXPECT_LT(opposite[0] + opposite[1], M_PI + 1e-5);
    }
  }
}

TEST(Tolerance, RemovesSkinsAndCracks) {
  const std::array<std::function<Mesh(const Mesh&)>, 3> spoilers = {
      tilted, [](const Mesh& mesh) { return in_floats(tilted(mesh)); },
      [shift = 0.0](const Mesh& mesh) mutable {
        return moved(mesh, {shift, shift, shift -= 1e-7});
      }};
  for (const auto& spoil : spoilers) {
    const auto flush = [&](const Mesh& other) {
      return make_flush(
          std::array{solid_of(spoil(box_mesh({0, 0, 0}, {4, 4, 2}))), solid_of(spoil(other))},
          1e-5);
    };
    const std::vector<Solid> slot = flush(box_mesh({1, 0, 1}, {2, 4, 2})),
                             stack = flush(box_mesh({1, 1, 2}, {3, 2, 3}));
    EXPECT_NEAR(area_of((slot[0] - slot[1]).to_mesh()), 64 + 8 - 2, 1e-3);
    EXPECT_NEAR(area_of(unite(stack).to_mesh()), 64 + 6, 1e-3);
    EXPECT_TRUE(intersect(stack).is_empty());
  }
}

TEST(Tolerance, KeepsWallsThickerThanItself) {
  const std::array solids = {box_solid({0, 0, 0}, {3, 3, 1}), box_solid({1, 1, 1e-6}, {2, 2, 2})};
  for (const double tolerance : {0.0, 1e-7})
    EXPECT_TRUE(same_set(make_flush(solids, tolerance)[1], solids[1]));
  EXPECT_EQ(make_flush(solids, 1e-5)[1].bounds().min.z, 0);
  for (const double bad : {-1.0, std::nan(""), HUGE_VAL}) {
    EXPECT_EQ(failure_of([&] { static_cast<void>(make_flush(solids, bad)); }),
              ErrorCode::invalid_argument);
  }
}

TEST(Provenance, SurvivesBooleansMirrorsRepairsAndRounding) {
  Random random(3);
  const std::array sources = {box_mesh({-1, -1, -1}, {1, 1, 1}),
                              tumbled(sphere_mesh(1.1, 6, 9), random, 0.4),
                              reversed(tumbled(cylinder_mesh(0.4, -2, 2, 7), random, 0.3))};
  const Affine mirror = {{{{-0.9, 0.1, 0, 0.3}, {0, 1.1, 0.2, 0}, {0, 0, 1, -0.1}}}};
  const std::array placements = {mirror, mirror, Affine{}};
  const Solid solid =
      (named(sources[0], 1) - named(sources[1], 2)).transformed(mirror) - named(sources[2], 3);
  for (const Precision precision : {Precision::float64, Precision::float32}) {
    const Mesh mesh = solid.to_mesh({.precision = precision, .origins = true});
    ASSERT_EQ(mesh.origins.size(), mesh.triangles.size());
    std::set<std::uint32_t> seen;
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
      const FaceOrigin origin = mesh.origins[face];
      seen.insert(origin.operand);
      // The cylinder was given inside out, so as a tool it faces the way that it was given.
      EXPECT_EQ(origin.reversed, origin.operand == 2);
      const Mesh& source = sources.at(origin.operand - 1);
      const Affine& placement = placements[origin.operand - 1];
      const auto weights = source_weights(mesh, face, source, placement);
      for (int corner = 0; corner < 3; ++corner) {
        Vector3 point = {};
        for (int i = 0; i < 3; ++i) {
          EXPECT_GT(weights[corner][i], -1e-5);
          const Vector3 p = minus(source.vertices[source.triangles[origin.face][i]], {0, 0, 0});
          for (int k = 0; k < 3; ++k) {
            const auto [x, y, z, shift] = placement.rows[k];
            point[k] += weights[corner][i] * (inner({x, y, z}, p) + shift);
          }
        }
        const Vector3 miss =
            minus(mesh.vertices[mesh.triangles[face][corner]], {point[0], point[1], point[2]});
        EXPECT_LT(inner(miss, miss), 1e-10);
      }
    }
    EXPECT_EQ(seen.size(), 3);
  }
}

TEST(Provenance, TheEarliestOperandKeepsASharedFace) {
  const std::array starts = {8.0, 2.0, 12.0, 0.0, 6.0, 10.0, 4.0};
  std::vector<Solid> bars;
  bars.reserve(starts.size());
  for (const double x : starts)
    bars.push_back(named(box_mesh({x, 0, 0}, {x + 3, 1, 1}), bars.size() + 1));
  const Mesh mesh = unite(bars).to_mesh({.origins = true});
  for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
    double x = 0;
    for (const std::uint32_t vertex : mesh.triangles[face]) x += mesh.vertices[vertex].x / 3;
    const auto first = std::ranges::find_if(
        starts, [&](double start) { return std::abs(x - start - 1.5) < 1.501; });
    EXPECT_EQ(mesh.origins[face].operand, first - starts.begin() + 1) << x;
  }
}

TEST(Provenance, FacesWithDifferentIdsAreNeverJoined) {
  const Mesh box = box_mesh({0, 0, 0}, {4, 4, 1});
  const Solid drill = box_solid({1.5, 1.25, -1}, {2.5, 2.875, 2});
  const auto triangles = [&](const std::vector<std::uint32_t>& ids, bool origins) {
    return (Solid::from_mesh(box, {.face_ids = ids}) - drill)
        .to_mesh({.origins = origins})
        .triangles.size();
  };
  const std::vector<std::uint32_t> alike(12, 5), distinct = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  EXPECT_EQ(triangles(alike, false), 32);
  EXPECT_GT(triangles(distinct, false), 32);
  EXPECT_LT(triangles(alike, true), triangles(distinct, true));
  EXPECT_EQ(failure_of([&] { triangles({1, 2}, false); }), ErrorCode::invalid_argument);
}

TEST(Provenance, ColoursSurviveOffAndPly) {
  Mesh mesh = parse_mesh(
      "OFF 4 3 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2 7\n4 0 1 2 3 1.0 0 0.2\n3 0 2 3 1 2 3 4\n",
      {.format = Format::off});
  const FaceColour pink = {255, 0, 51, 255};
  ASSERT_THAT(mesh.colours, testing::ElementsAre(FaceColour{}, pink, pink, FaceColour{1, 2, 3, 4}));
  mesh.colours[0] = {0, 0, 0, 255};
  for (const Format format : {Format::off, Format::ply}) {
    for (const bool ascii : {false, true}) {
      std::stringstream file;
      write_mesh(file, mesh, {.format = format, .ascii = ascii});
      EXPECT_EQ(read_mesh(file, {.format = format}).colours, mesh.colours);
    }
  }
}

TEST(Arrays, GiveTheSameSolidAsAMesh) {
  const std::vector<float> floats = {0, 0, 0, 1.1F, 0, 0, 0, 1, 0, 0, 0, 1};
  const std::vector<double> doubles(floats.begin(), floats.end());
  const std::vector<std::uint32_t> indices = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
  const Solid expected = solid_of({{{0, 0, 0}, {1.1F, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                   {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}});
  for (const bool trusted : {false, true}) {
    const ImportOptions options = {.assume_valid = trusted};
    EXPECT_TRUE(same_set(Solid::from_arrays(floats, indices, options), expected));
    EXPECT_TRUE(same_set(Solid::from_arrays(doubles, indices, options), expected));
    const auto shortened = [&](std::size_t size) {
      return failure_of([&] {
        static_cast<void>(Solid::from_arrays(std::span(floats).first(size), indices, options));
      });
    };
    EXPECT_EQ(shortened(11), ErrorCode::invalid_argument);
    EXPECT_EQ(shortened(9), ErrorCode::invalid_mesh);
  }
}

}  // namespace
}  // namespace cleave::test
