#include <cleave/cleave.h>
#include <gmock/gmock.h>

#include <cmath>
#include <span>
#include <thread>

#include "io/fixtures.hpp"

namespace cleave::io_fixtures {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A tetrahedron with legs of 6, and so a volume of 36.
constexpr std::array<double, 12> corner = {0, 0, 0, 6, 0, 0, 0, 6, 0, 0, 0, 6};
constexpr std::array<std::uint32_t, 12> corner_faces = {0, 2, 1, 0, 1, 3, 1, 2, 3, 0, 3, 2};
constexpr std::array<double, 12> three_along_x = {1, 0, 0, 3, 0, 1, 0, 0, 0, 0, 1, 0};

// Owns the handles that calls hand out.
class CApi : public testing::Test {
 protected:
  ~CApi() override {
    for (cleave_solid* solid : solids_) cleave_solid_free(solid);
    for (cleave_mesh* mesh : meshes_) cleave_mesh_free(mesh);
  }

  template <class Call, class... Arguments>
  cleave_solid* solid_from(Call call, Arguments... arguments) {
    EXPECT_EQ(call(arguments..., &solids_.emplace_back()), CLEAVE_OK) << cleave_last_error();
    return solids_.back();
  }

  template <class Call, class... Arguments>
  cleave_mesh* mesh_from(Call call, Arguments... arguments) {
    EXPECT_EQ(call(arguments..., &meshes_.emplace_back()), CLEAVE_OK) << cleave_last_error();
    return meshes_.back();
  }

  template <class Answer, class Call, class... Arguments>
  static Answer ask(Call call, Arguments... arguments) {
    Answer answer = {};
    EXPECT_EQ(call(arguments..., &answer), CLEAVE_OK) << cleave_last_error();
    return answer;
  }

  cleave_solid* tetrahedron(const cleave_import_options& options = {}) {
    return solid_from(cleave_solid_from_doubles, corner.data(), 4, corner_faces.data(), 4, &options,
                      nullptr);
  }

  cleave_solid* shifted(const cleave_solid* solid) {
    return solid_from(cleave_solid_transform, solid, three_along_x.data());
  }

  cleave_solid* combined(int operation, std::vector<const cleave_solid*> operands) {
    return solid_from(cleave_boolean, operation, operands.data(), operands.size(), nullptr);
  }

 private:
  std::vector<cleave_solid*> solids_;
  std::vector<cleave_mesh*> meshes_;
};

TEST_F(CApi, CombinesAndMeasures) {
  const cleave_solid *a = tetrahedron(), *b = shifted(a);
  for (const auto& [operation, volume] : {std::pair{CLEAVE_UNION, 67.5},
                                          {CLEAVE_INTERSECTION, 4.5},
                                          {CLEAVE_DIFFERENCE, 31.5},
                                          {CLEAVE_XOR, 63}}) {
    EXPECT_NEAR(ask<double>(cleave_solid_volume, combined(operation, {a, b})), volume, 1e-12);
  }
  EXPECT_NEAR(ask<double>(cleave_solid_area, a), 54 + 18 * std::sqrt(3), 1e-12);
  std::array<double, 6> bounds = {};
  EXPECT_EQ(cleave_solid_bounds(b, bounds.data()), CLEAVE_OK);
  EXPECT_THAT(bounds, ElementsAre(3, 0, 0, 9, 6, 6));
  EXPECT_EQ(ask<int>(cleave_solid_is_empty, combined(CLEAVE_XOR, {a, a})), 1);
  EXPECT_EQ(ask<int>(cleave_solid_is_bounded, solid_from(cleave_solid_complement, a)), 0);
  EXPECT_EQ(ask<int>(cleave_same_set, a, b, nullptr), 0);
}

TEST_F(CApi, AnswersQueries) {
  const cleave_solid *a = tetrahedron({0, 0, 7, nullptr}), *b = shifted(a);
  EXPECT_EQ(ask<int>(cleave_overlaps, a, b, nullptr), 1);
  EXPECT_EQ(ask<int>(cleave_contains, a, b, nullptr), 0);
  const std::array<double, 6> plane = {3, 0, 0, -1, 0, 0};
  const cleave_solid* beyond = solid_from(cleave_half_space, plane.data(), plane.data() + 3);
  EXPECT_EQ(ask<int>(cleave_contains, beyond, b, nullptr), 1);
  const auto mass = ask<cleave_mass_properties>(cleave_solid_mass_properties, b, nullptr);
  EXPECT_THAT(mass.centre, ElementsAre(4.5, 1.5, 1.5));
  EXPECT_NEAR(mass.inertia[2][2], 97.2, 1e-12);

  const std::array<double, 9> points = {1, 1, 1, 2, 2, 2, 3, 3, 3};
  std::array<std::uint8_t, 3> locations = {};
  EXPECT_EQ(cleave_solid_classify(a, points.data(), 3, nullptr, locations.data()), CLEAVE_OK);
  EXPECT_THAT(locations, ElementsAre(CLEAVE_INSIDE, CLEAVE_BOUNDARY, CLEAVE_OUTSIDE));

  const std::array<double, 12> rays = {-5, 1, 2, 2, 0, 0, -5, 1, 2, -1, 0, 0};
  std::array<cleave_ray_hit, 2> hits = {};
  EXPECT_EQ(cleave_solid_raycast(a, rays.data(), 2, nullptr, hits.data()), CLEAVE_OK);
  EXPECT_THAT((std::array{hits[0].hit, hits[0].enters, hits[1].hit}), ElementsAre(1, 1, 0));
  EXPECT_EQ(hits[0].distance, 5);
  EXPECT_THAT(hits[0].point, ElementsAre(0, 1, 2));
  EXPECT_THAT(hits[0].normal, ElementsAre(-1, 0, 0));
  EXPECT_THAT((std::array{hits[0].face.operand, hits[0].face.face}), ElementsAre(7, 3));
}

TEST_F(CApi, ImportsFloatsAndFilesAndSaysWhatItMended) {
  const std::vector<float> floats(corner.begin(), corner.end());
  const cleave_solid* mended = solid_from(cleave_solid_from_floats, floats.data(), 4,
                                          corner_faces.data(), 3, nullptr, nullptr);
  EXPECT_THAT(cleave_solid_repairs(mended), HasSubstr("missing triangle"));
  EXPECT_STREQ(cleave_solid_repairs(tetrahedron()), "");

  const ScratchFolder folder;
  const std::string path = folder / "corner.stl";
  const cleave_mesh* mesh = mesh_from(cleave_solid_to_mesh, mended, CLEAVE_EXPORT_FLOAT, nullptr);
  ASSERT_EQ(cleave_mesh_write(mesh, path.c_str(), 0, nullptr), CLEAVE_OK);
  const cleave_mesh* read = mesh_from(cleave_mesh_read, path.c_str(), nullptr);
  const cleave_solid* again = solid_from(cleave_solid_from_mesh, read, nullptr, nullptr);
  EXPECT_EQ(ask<int>(cleave_same_set, again, tetrahedron(), nullptr), 1);
}

TEST_F(CApi, TracesEachTriangleToItsSource) {
  const std::array<std::uint32_t, 4> ids = {10, 11, 12, 13};
  const cleave_solid* tool = shifted(tetrahedron({0, 0, 7, ids.data()}));
  const cleave_mesh* result =
      mesh_from(cleave_solid_to_mesh, combined(CLEAVE_DIFFERENCE, {tetrahedron(), tool}),
                CLEAVE_EXPORT_ORIGINS, nullptr);
  const auto view = ask<cleave_mesh_view>(cleave_mesh_get_view, result);
  ASSERT_NE(view.origins, nullptr);
  const std::span origins(view.origins, view.triangle_count);
  ASSERT_EQ(std::ranges::count(origins, 7, &cleave_origin::operand), 1);
  const std::size_t cut = std::ranges::find(origins, 7, &cleave_origin::operand) - origins.begin();
  EXPECT_THAT((std::array{origins[cut].face, origins[cut].id, origins[cut].reversed}),
              ElementsAre(3, 13, 1));

  const cleave_mesh* source = mesh_from(cleave_mesh_new, corner.data(), 4, corner_faces.data(), 4);
  std::array<double, 9> weights = {};
  ASSERT_EQ(cleave_mesh_source_weights(result, cut, source, three_along_x.data(), weights.data()),
            CLEAVE_OK);
  for (std::size_t k = 0; k < 3; ++k) {
    const double* point = view.coordinates + std::size_t{3} * view.indices[3 * cut + k];
    EXPECT_NEAR(6 * weights[3 * k + 1], point[2], 1e-12);
    EXPECT_NEAR(6 * weights[3 * k + 2], point[1], 1e-12);
  }
}

TEST_F(CApi, TurnsEachFailureIntoAStatusAndLeavesTheResultAlone) {
  cleave_solid* solid = nullptr;
  cleave_mesh* mesh = nullptr;
  const auto import = [&](const double* points, std::size_t vertices, std::size_t triangles) {
    return cleave_solid_from_doubles(points, vertices, corner_faces.data(), triangles, nullptr,
                                     nullptr, &solid);
  };
  EXPECT_EQ(import(corner.data(), 4, 2), CLEAVE_NOT_CLOSED);
  EXPECT_EQ(import(corner.data(), 3, 4), CLEAVE_INVALID_MESH);
  EXPECT_EQ(import(nullptr, 4, 4), CLEAVE_INVALID_ARGUMENT);
  EXPECT_EQ(import(corner.data(), SIZE_MAX / 3 + 2, 4), CLEAVE_INVALID_ARGUMENT);
  EXPECT_EQ(cleave_boolean(CLEAVE_DIFFERENCE, nullptr, 0, nullptr, &solid),
            CLEAVE_INVALID_ARGUMENT);
  EXPECT_EQ(cleave_boolean(9, nullptr, 0, nullptr, &solid), CLEAVE_INVALID_ARGUMENT);
  EXPECT_EQ(cleave_solid_volume(tetrahedron(), nullptr), CLEAVE_INVALID_ARGUMENT);
  EXPECT_EQ(cleave_solid_to_mesh(combined(CLEAVE_INTERSECTION, {}), 0, nullptr, &mesh),
            CLEAVE_UNBOUNDED);
  EXPECT_EQ(cleave_mesh_read("/absent/part.off", nullptr, &mesh), CLEAVE_IO_FAILURE);
  EXPECT_EQ(solid, nullptr);
  EXPECT_EQ(mesh, nullptr);

  std::thread([] { EXPECT_STREQ(cleave_last_error(), ""); }).join();
  EXPECT_THAT(cleave_last_error(), HasSubstr("/absent/part.off"));
}

TEST_F(CApi, ReportsProgressAndCancels) {
  double done = 0;
  const cleave_context_options options = {
      1, 0, 0, [](double part, void* last) { *static_cast<double*>(last) = part; }, &done};
  auto* context = ask<cleave_context*>(cleave_context_new, &options);
  const std::array<const cleave_solid*, 2> operands = {tetrahedron(), shifted(tetrahedron())};
  cleave_solid* none = nullptr;
  cleave_context_set_cancelled(context, 1);
  EXPECT_EQ(cleave_boolean(CLEAVE_UNION, operands.data(), 2, context, &none), CLEAVE_CANCELLED);
  cleave_context_set_cancelled(context, 0);
  solid_from(cleave_boolean, CLEAVE_UNION, operands.data(), 2, context);
  EXPECT_EQ(done, 1);
  cleave_context_free(context);
}

}  // namespace
}  // namespace cleave::io_fixtures
