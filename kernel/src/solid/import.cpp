// From a mesh to a pending tree.
#include <string>

#include "bsp/soup.hpp"
#include "cleave/error.hpp"
#include "merge/resolve.hpp"
#include "mesh/fans.hpp"
#include "mesh/self_contact.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

constexpr std::size_t most_triangles = 200'000'000;

// The caller's numbers, three for each vertex and each triangle.
template <class Number>
struct Arrays {
  std::span<const Number> coordinates;
  std::span<const std::uint32_t> indices;

  [[nodiscard]] std::size_t vertices() const { return coordinates.size() / 3; }
  [[nodiscard]] std::size_t triangles() const { return indices.size() / 3; }
  [[nodiscard]] Point point(std::size_t i) const {
    return {coordinates[3 * i], coordinates[3 * i + 1], coordinates[3 * i + 2]};
  }

  [[nodiscard]] Mesh mesh() const {
    Mesh copy = {std::vector<Vec3>(vertices()), std::vector<Triangle>(triangles())};
    for (std::size_t i = 0; i < vertices(); ++i) copy.vertices[i] = to_vec3(point(i));
    for (std::size_t i = 0; i < indices.size(); ++i) copy.triangles[i / 3][i % 3] = indices[i];
    return copy;
  }
};

// Throws for the first fault of `mesh`, so that the message does not depend on threads.
void check_numbers(const Mesh& mesh) {
  std::uint32_t largest = 0;
  for (const std::uint32_t index : indices_of(mesh.triangles)) largest = std::max(largest, index);
  const auto is_sound = [](const Vec3& vertex) { return in_range(to_point(vertex)); };
  if (largest < mesh.vertices.size() && std::ranges::all_of(mesh.vertices, is_sound)) return;

  for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
    for (const std::uint32_t index : mesh.triangles[face]) {
      if (index >= mesh.vertices.size()) {
        throw Error(ErrorCode::invalid_mesh, "triangle " + std::to_string(face) + " names vertex " +
                                                 std::to_string(index) + ", but there are only " +
                                                 std::to_string(mesh.vertices.size()));
      }
      if (!in_range(to_point(mesh.vertices[index]))) {
        throw Error(ErrorCode::invalid_mesh,
                    "vertex " + std::to_string(index) +
                        " has a coordinate that is NaN, infinite or beyond 1e300",
                    {.point = mesh.vertices[index]});
      }
    }
  }
}

void check_sizes(std::size_t triangles, const ImportOptions& options) {
  if (triangles > most_triangles) {
    throw Error(ErrorCode::limit_exceeded, "the mesh has " + std::to_string(triangles) +
                                               " triangles, and the limit is " +
                                               std::to_string(most_triangles));
  }
  if (!options.face_ids.empty() && options.face_ids.size() != triangles) {
    throw Error(ErrorCode::invalid_argument,
                "there are " + std::to_string(options.face_ids.size()) + " face ids for " +
                    std::to_string(triangles) + " triangles");
  }
}

// `input(i)` gives the input face of triangle i, and whether it was turned over. Where that is
// always face i as it was, and there are no face ids, no list is kept.
template <class Input>
SourceLabels labels_for(std::size_t triangles, const ImportOptions& options, const Input& input) {
  std::uint32_t plain = 0;
  while (options.face_ids.empty() && plain < triangles && input(plain) == std::pair(plain, false)) {
    ++plain;
  }
  if (plain == triangles) return {options.operand};
  Vector<FaceOrigin> origins(triangles);
  for (std::uint32_t i = 0; i < triangles; ++i) {
    const auto [face, turned] = input(i);
    origins[i] = {options.operand, face,
                  options.face_ids.empty() ? no_face_id : options.face_ids[face], turned};
  }
  return {options.operand, std::make_shared<const Vector<FaceOrigin>>(std::move(origins))};
}

template <class Number>
Tree import_unchecked(const Arrays<Number>& arrays, const ImportOptions& options, Job& job) {
  Vector<Point> points(arrays.vertices());
  job.for_chunks(points.size(), 1 << 12, [&](std::size_t begin, std::size_t end) {
    // As one run of numbers, which for doubles is a block copy.
    std::copy_n(&arrays.coordinates[3 * begin], 3 * (end - begin),
                reinterpret_cast<double*>(&points[begin]));
  });
  SourceLabels labels = options.face_ids.empty()
                            ? SourceLabels{options.operand}
                            : labels_for(arrays.triangles(), options,
                                         [](std::uint32_t i) { return std::pair(i, false); });
  std::optional<Tree> tree = tree_of(std::move(points), arrays.indices, std::move(labels), job);
  if (!tree) check_numbers(arrays.mesh());
  return std::move(tree).value();
}

SourceLabels labels_of(const Surface& surface, const Mesh& mesh, const ImportOptions& options) {
  const Faces faces = {surface.vertices, surface.triangles};
  return labels_for(faces.size(), options, [&](std::uint32_t i) {
    const std::uint32_t face = surface.origins.empty() ? i : surface.origins[i];
    const auto given = [&](int k) { return to_point(mesh.vertices[mesh.triangles[face][k]]); };
    const Corners before = {given(0), given(1), given(2)}, after = faces[i];
    return std::pair(face,
                     before != after && dot(unit_normal_of(before), unit_normal_of(after)) < 0);
  });
}

Tree import_checked(const Mesh& mesh, const ImportOptions& options, Job& job) {
  check_numbers(mesh);
  Surface surface = mend(mesh, options, job);
  job.advance(0.4);
  Vector<FacePair> contacts;
  SourceLabels labels;
  job.fork(
      surface.triangles.size() > 2000, [&] { contacts = find_self_contacts(surface, job); },
      [&] {
        labels = labels_of(surface, mesh, options);
        labels.pinched =
            !surface.rings.all_twins() ||
            Fans({surface.vertices, surface.triangles}, surface.rings, job).any_pinch();
      });
  job.advance(0.4);
  Tree soup =
      tree_of(std::move(surface.vertices), indices_of(surface.triangles), std::move(labels), job)
          .value();
  if (soup.is_cell() || (surface.is_one_sheet && contacts.empty())) return soup;
  return resolve_overlaps(soup, *soup.node()->sole_source(), surface.rings, contacts, job);
}

// `mesh`, if given, holds the arrays.
template <class Number>
Solid import_solid(const Arrays<Number>& arrays, const Mesh* mesh, const ImportOptions& options,
                   const Context& context) {
  if (arrays.coordinates.size() % 3 != 0 || arrays.indices.size() % 3 != 0) {
    throw Error(ErrorCode::invalid_argument,
                "there are " + std::to_string(arrays.coordinates.size()) + " coordinates and " +
                    std::to_string(arrays.indices.size()) +
                    " indices, but both must be multiples of 3");
  }
  check_sizes(arrays.triangles(), options);
  Tree tree;
  Job::run(context, [&](Job& job) {
    if (options.assume_valid) {
      if (options.report != nullptr) *options.report = {};
      tree = import_unchecked(arrays, options, job);
    } else {
      tree = mesh != nullptr ? import_checked(*mesh, options, job)
                             : import_checked(arrays.mesh(), options, job);
    }
  });
  return SolidAccess::solid(std::move(tree));
}

}  // namespace

Solid Solid::from_mesh(const Mesh& mesh, const ImportOptions& options, const Context& context) {
  static_assert(sizeof(Vec3) == 3 * sizeof(double));
  const Arrays<double> arrays = {
      {reinterpret_cast<const double*>(mesh.vertices.data()), 3 * mesh.vertices.size()},
      indices_of(mesh.triangles)};
  return import_solid(arrays, &mesh, options, context);
}

Solid Solid::from_arrays(std::span<const double> coordinates,
                         std::span<const std::uint32_t> indices, const ImportOptions& options,
                         const Context& context) {
  return import_solid(Arrays<double>{coordinates, indices}, nullptr, options, context);
}

Solid Solid::from_arrays(std::span<const float> coordinates, std::span<const std::uint32_t> indices,
                         const ImportOptions& options, const Context& context) {
  return import_solid(Arrays<float>{coordinates, indices}, nullptr, options, context);
}

}  // namespace cleave
