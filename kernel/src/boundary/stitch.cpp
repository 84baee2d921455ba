#include "boundary/stitch.hpp"

#include "cleave/error.hpp"
#include "geometry/predicates.hpp"
#include "mesh/t_junctions.hpp"

namespace cleave {
namespace {

// The distinct points of several patches. Equal points round alike, so only those are compared.
class RimVertices {
 public:
  RimVertices(std::size_t capacity, Mesh& mesh)
      : mesh_(mesh), first_(static_cast<std::uint32_t>(mesh.vertices.size())), table_(capacity) {
    vertices_.reserve(capacity);
  }

  // Returns the index in the mesh of each of the patch's vertices.
  Vector<std::uint32_t> add(const Patch& patch) {
    Vector<std::uint32_t> numbers(patch.vertices.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const Vertex& vertex = *patch.vertices[i];
      const Vec3 rounded = to_vec3(patch.rounded[i]);
      const auto next = static_cast<std::uint32_t>(mesh_.vertices.size());
      numbers[i] = table_.intern(hash_of(patch.rounded[i]), next, [&](std::uint32_t other) {
        return mesh_.vertices[other] == rounded &&
               (identical((*this)[other], vertex) || compare((*this)[other], vertex) == 0);
      });
      if (numbers[i] == next) {
        mesh_.vertices.push_back(rounded);
        vertices_.push_back(&vertex);
      } else if (vertex.is_exact()) {
        vertices_[numbers[i] - first_] = &vertex;
      }
    }
    return numbers;
  }

  const Vertex& operator[](std::uint32_t number) const { return *vertices_[number - first_]; }

  [[nodiscard]] Vector<std::uint8_t> inexact() const {
    Vector<std::uint8_t> flags(vertices_.size());
    for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = vertices_[i]->is_exact() ? 0 : 1;
    return flags;
  }

 private:
  Mesh& mesh_;
  std::uint32_t first_;
  IndexTable table_;
  Vector<const Vertex*> vertices_;
};

// Splits the triangles of `mesh` from `first` on. Each keeps its place for one of its pieces.
void close_t_junctions(std::span<const Edge> outline, const RimVertices& rim, std::size_t first,
                       Mesh& mesh) {
  const Vector<Edge> unbalanced = unbalanced_edges(outline);
  if (unbalanced.empty()) return;
  const auto in_line = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return collinear(rim[a], rim[b], rim[c]);
  };
  const auto order = [&](std::uint32_t a, std::uint32_t b) { return compare(rim[a], rim[b]); };
  const EdgeSplits splits(unbalanced, {in_line, order});
  Vector<Triangle> pieces;
  for (std::size_t i = first, end = mesh.triangles.size(); i < end; ++i) {
    if (!splits.split(mesh.triangles[i], pieces)) continue;
    mesh.triangles[i] = pieces[0];
    mesh.triangles.insert(mesh.triangles.end(), pieces.begin() + 1, pieces.end());
    if (!mesh.origins.empty())
      mesh.origins.resize(mesh.triangles.size(), FaceOrigin(mesh.origins[i]));
    pieces.clear();
  }
}

}  // namespace

void weld_and_round(Patch& patch) {
  Vector<std::uint32_t> numbers(patch.vertices.size());
  IndexTable table(numbers.size());
  patch.rounded.reserve(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Vertex& vertex = *patch.vertices[i];
    const auto next = static_cast<std::uint32_t>(patch.rounded.size());
    numbers[i] = table.intern(hash_of(vertex.at), next, [&](std::uint32_t other) {
      return patch.vertices[other]->at == vertex.at && identical(*patch.vertices[other], vertex);
    });
    if (numbers[i] != next) continue;
    patch.vertices[next] = &vertex;
    patch.rounded.push_back(vertex.rounded());
  }
  patch.vertices.resize(patch.rounded.size());
  for (Triangle& triangle : patch.triangles) {
    for (std::uint32_t& corner : triangle) corner = numbers[corner];
  }
  for (Edge& edge : patch.outline) edge = {numbers[edge[0]], numbers[edge[1]]};
  patch.outline = unbalanced_edges(patch.outline);
}

Vector<std::uint8_t> stitch(const Patch& seam, std::span<const Patch> patches, Mesh& mesh,
                            Job& job) {
  const auto first_rim = static_cast<std::uint32_t>(mesh.vertices.size());
  const std::size_t first_triangle = mesh.triangles.size();
  std::size_t capacity = seam.vertices.size(), edges = seam.outline.size();
  for (const Patch& patch : patches) {
    capacity += patch.vertices.size();
    edges += patch.outline.size();
  }
  if (capacity == 0) return {};
  if (first_rim + capacity >= UINT32_MAX) {
    throw Error(ErrorCode::limit_exceeded, "the solid has more vertices than a mesh can index");
  }
  RimVertices rim(capacity, mesh);
  Vector<Edge> outline;
  outline.reserve(edges);
  // Corners from `first_own` on stand for the patch's own vertices.
  const auto append = [&](const Patch& patch, std::uint32_t first_own) {
    job.checkpoint();
    const Vector<std::uint32_t> numbers = rim.add(patch);
    for (const auto& [from, to] : patch.outline) outline.push_back({numbers[from], numbers[to]});
    for (Triangle triangle : patch.triangles) {
      for (std::uint32_t& corner : triangle) {
        if (corner >= first_own) corner = numbers[corner - first_own];
      }
      mesh.triangles.push_back(triangle);
    }
    mesh.origins.insert(mesh.origins.end(), patch.origins.begin(), patch.origins.end());
  };
  append(seam, first_rim);
  for (const Patch& patch : patches) append(patch, 0);
  close_t_junctions(outline, rim, first_triangle, mesh);
  return rim.inexact();
}

}  // namespace cleave
