// From a mesh to a pending tree.
#include <cstring>
#include <mutex>
#include <string>

#include "cleave/error.hpp"
#include "geometry/orientation.hpp"
#include "merge/resolve.hpp"
#include "mesh/self_contact.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

constexpr std::size_t most_triangles = 200'000'000;
constexpr std::size_t chunk = 8192;

bool in_range(const Point& p) {
  return std::abs(p[0]) < coordinate_limit && std::abs(p[1]) < coordinate_limit &&
         std::abs(p[2]) < coordinate_limit;
}

// Throws for the first fault of `mesh`, so that the message does not depend on threads.
void check_numbers(const Mesh& mesh) {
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

// The pending tree of a closed surface. Zero-area triangles are left out; export closes the
// T-junctions that they leave. Returns nothing if an index or a coordinate is out of range.
std::optional<Tree> tree_of(Vector<Point> vertices, std::span<const Triangle> triangles, Job& job) {
  Source* const source = Source::create(std::make_shared<const Vector<Point>>(std::move(vertices)),
                                        triangles.size(), nullptr);
  const Ref<Source> owner = Ref<Source>::adopt(source);
  const std::span<const Point> points = *source->points();
  PendingList list(triangles.size());
  struct Part {
    Box bounds = Box::nothing();
    std::size_t count = 0;
  };
  Vector<Part> parts((triangles.size() + chunk - 1) / chunk);
  std::atomic<bool> faulty = false;
  job.for_chunks(triangles.size(), chunk, [&](std::size_t begin, std::size_t end) {
    Part part;
    Face* const faces = list.data() + begin;
    for (std::size_t i = begin; i < end; ++i) {
      const auto [a, b, c] = triangles[i];
      if (std::max(std::max(a, b), c) >= points.size()) return faulty.store(true);
      source->set_triangle(static_cast<std::uint32_t>(i), triangles[i]);
      const Point &p = points[a], &q = points[b], &r = points[c];
      if (!orient2d_filtered(p, q, r, 2) || std::isnan(p[2] + q[2] + r[2])) {
        if (!in_range(p) || !in_range(q) || !in_range(r)) return faulty.store(true);
        if (collinear(p, q, r)) continue;
      }
      faces[part.count++] = Face(source->triangles()[i]);
      Box box = {p, p};
      box.include(q);
      box.include(r);
      part.bounds.include(box);
    }
    parts[begin / chunk] = part;
  });
  Part all;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (all.count != i * chunk)
      std::memmove(list.data() + all.count, list.data() + i * chunk, parts[i].count * sizeof(Face));
    all.bounds.include(parts[i].bounds);
    all.count += parts[i].count;
  }
  if (faulty || (all.count > 0 && !(in_range(all.bounds.low) && in_range(all.bounds.high))))
    return std::nullopt;
  return std::move(list).finish({all.count, all.count, 0, all.bounds, source});
}

Tree import_unchecked(const Mesh& mesh, Job& job) {
  Vector<Point> points(mesh.vertices.size());
  job.for_chunks(points.size(), 4 * chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) points[i] = to_point(mesh.vertices[i]);
  });
  std::optional<Tree> tree = tree_of(std::move(points), mesh.triangles, job);
  if (!tree) check_numbers(mesh);
  return std::move(tree).value();
}

Tree import_checked(const Mesh& mesh, const ImportOptions& options, Job& job) {
  check_numbers(mesh);
  Surface surface = mend(mesh, options, job);
  job.advance(0.4);
  const Vector<FacePair> contacts = find_self_contacts(surface, job);
  job.advance(0.4);
  Tree soup = tree_of(std::move(surface.vertices), surface.triangles, job).value();
  if (soup.is_cell()) return soup;
  return resolve_overlaps(soup, *soup.node()->sole_source(), surface.rings, contacts, job);
}

}  // namespace

Solid Solid::from_mesh(const Mesh& mesh, const ImportOptions& options, const Context& context) {
  if (mesh.triangles.size() > most_triangles) {
    throw Error(ErrorCode::limit_exceeded, "the mesh has " + std::to_string(mesh.triangles.size()) +
                                               " triangles, and the limit is " +
                                               std::to_string(most_triangles));
  }
  Tree tree;
  Job::run(context, [&](Job& job) {
    tree = options.assume_valid ? import_unchecked(mesh, job) : import_checked(mesh, options, job);
  });
  return SolidAccess::solid(std::move(tree));
}

}  // namespace cleave
