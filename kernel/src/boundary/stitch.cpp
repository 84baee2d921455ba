#include "boundary/stitch.hpp"

#include "cleave/error.hpp"
#include "geometry/predicates.hpp"
#include "geometry/round_all.hpp"
#include "mesh/t_junctions.hpp"

namespace cleave {
namespace {

constexpr std::size_t vertices_per_task = 512;

// The distinct points of several patches, numbered from `first` in order of appearance.
class RimVertices {
 public:
  RimVertices(std::span<const Patch* const> patches, std::uint32_t first, Job& job)
      : first_(first) {
    for (const Patch* patch : patches) starts_.push_back(starts_.back() + patch->vertices.size());
    if (first + starts_.back() >= UINT32_MAX) {
      throw Error(ErrorCode::limit_exceeded, "the solid has more vertices than a mesh can index");
    }
    entries_.resize(starts_.back());
    Vector<std::uint32_t> hashes(entries_.size());
    const std::size_t chunk = 1 + 8 * vertices_per_task * patches.size() / (entries_.size() + 1);
    job.for_chunks(patches.size(), chunk, [&](std::size_t begin, std::size_t end) {
      for (std::size_t own = begin; own < end; ++own) {
        const Patch& patch = *patches[own];
        for (std::size_t i = 0; i < patch.vertices.size(); ++i) {
          entries_[starts_[own] + i] = {patch.vertices[i], &patch.rounded[i]};
          hashes[starts_[own] + i] = patch.rounded[i].hash;
        }
      }
    });
    find_earlier(hashes, job);
    distinct_.reserve(entries_.size());
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const bool is_new = numbers_[i] == i;
      numbers_[i] =
          is_new ? static_cast<std::uint32_t>(first + distinct_.size()) : numbers_[numbers_[i]];
      if (is_new) distinct_.push_back(static_cast<std::uint32_t>(i));
    }
  }

  // The index in the mesh of each vertex of one of the patches.
  [[nodiscard]] const std::uint32_t* numbers_of(std::size_t patch) const {
    return numbers_.data() + starts_[patch];
  }

  Vertex operator[](std::uint32_t number) const {
    return entries_[distinct_[number - first_]].exact();
  }

  // Returns whether rounding may have moved each.
  Vector<std::uint8_t> append_to(Mesh& mesh) const {
    Vector<std::uint8_t> inexact(distinct_.size(), 1);
    for (const std::uint32_t i : distinct_)
      mesh.vertices.push_back(to_vec3(entries_[i].rounded->at));
    for (std::size_t i = 0; i < entries_.size(); ++i)
      inexact[numbers_[i] - first_] &= entries_[i].rounded->is_exact ? 0 : 1;
    return inexact;
  }

 private:
  struct Entry {
    const Vertex* vertex;
    const RoundedVertex* rounded;

    [[nodiscard]] Vertex exact() const {
      return rounded->is_exact ? Vertex::exact(rounded->at) : *vertex;
    }
  };

  [[nodiscard]] bool are_same(std::uint32_t i, std::uint32_t j) const {
    if (entries_[i].rounded->at != entries_[j].rounded->at) return false;
    if (entries_[i].rounded->is_exact && entries_[j].rounded->is_exact) return true;
    return same_point(entries_[i].exact(), entries_[j].exact());
  }

  // Sets numbers_ to an earlier entry that is the same point as each, or else to its own index.
  // Equal points round alike, so each is first chained to the latest entry of its hash.
  void find_earlier(std::span<const std::uint32_t> hashes, Job& job) {
    constexpr std::uint32_t lead = 16;
    const auto count = static_cast<std::uint32_t>(hashes.size());
    const auto spread = [&](std::uint32_t i) { return std::uint64_t{hashes[i]} << 32; };
    Vector<std::uint32_t> earlier(count);
    IndexTable table(count);
    for (std::uint32_t i = 0; i < count; ++i) {
      job.checkpoint();
      table.fetch(spread(std::min(i + lead, count - 1)));
      earlier[i] = table.replace(spread(i), i,
                                 [&](std::uint32_t other) { return hashes[other] == hashes[i]; });
    }
    numbers_.resize(count);
    job.for_chunks(count, vertices_per_task, [&](std::size_t begin, std::size_t end) {
      for (auto i = static_cast<std::uint32_t>(begin); i < end; ++i) {
        fetch_entry(earlier[std::min(i + lead, count - 1)],
                    earlier[std::min(i + lead / 2, count - 1)]);
        std::uint32_t other = earlier[i];
        while (other != IndexTable::absent && !are_same(other, i)) other = earlier[other];
        numbers_[i] = std::min(other, i);
      }
    });
  }

  [[gnu::always_inline]] void fetch_entry(std::uint32_t far, std::uint32_t near) const {
    if (far != IndexTable::absent) __builtin_prefetch(&entries_[far]);
    if (near == IndexTable::absent) return;
    __builtin_prefetch(entries_[near].rounded);
    __builtin_prefetch(entries_[near].vertex);
  }

  std::uint32_t first_;
  Vector<std::size_t> starts_ = {0};  // Of each patch's entries.
  Vector<Entry> entries_;
  Vector<std::uint32_t> numbers_;   // Of each entry.
  Vector<std::uint32_t> distinct_;  // The first entry of each point.
};

// Splits the triangles of `mesh` from `first` on. Each keeps its place for one of its pieces.
void close_t_junctions(std::span<const Edge> unbalanced, const RimVertices& rim, std::size_t first,
                       Mesh& mesh) {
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

void weld(Patch& patch, bool cancels) {
  Vector<std::uint32_t> numbers(patch.vertices.size());
  IndexTable table(numbers.size());
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Vertex& vertex = *patch.vertices[i];
    numbers[i] = table.intern(hash_of(vertex.at), count, [&](std::uint32_t other) {
      return patch.vertices[other]->at == vertex.at && identical(*patch.vertices[other], vertex);
    });
    patch.vertices[count] = &vertex;
    count += numbers[i] == count ? 1 : 0;
  }
  patch.vertices.resize(count);
  for (Triangle& triangle : patch.triangles) {
    for (std::uint32_t& corner : triangle) corner = numbers[corner];
  }
  for (Edge& edge : patch.outline) edge = {numbers[edge[0]], numbers[edge[1]]};
  if (cancels) patch.outline = unbalanced_edges(patch.outline);
}

void round_vertices(Patch& patch, Job& job) {
  const std::span<const Vertex* const> vertices = patch.vertices;
  patch.rounded.resize(vertices.size());
  job.for_chunks(vertices.size(), vertices_per_task, [&](std::size_t begin, std::size_t end) {
    std::array<Point, vertices_per_task> points;
    round_all(vertices.subspan(begin, end - begin), points.data());
    for (std::size_t i = begin; i < end; ++i) patch.rounded[i] = {*vertices[i], points[i - begin]};
  });
}

Vector<std::uint8_t> stitch(const Patch& seam, std::span<const Patch> patches, Mesh& mesh,
                            Job& job) {
  const auto first_rim = static_cast<std::uint32_t>(mesh.vertices.size());
  const std::size_t first_triangle = mesh.triangles.size();
  Vector<const Patch*> all = {&seam};
  std::size_t triangles = seam.triangles.size(), edges = seam.outline.size();
  for (const Patch& patch : patches) {
    all.push_back(&patch);
    triangles += patch.triangles.size();
    edges += patch.outline.size();
  }
  if (triangles == 0) return {};

  const RimVertices rim(all, first_rim, job);
  Vector<std::uint8_t> inexact;
  Vector<Edge> unbalanced;
  const auto append = [&] {
    inexact = rim.append_to(mesh);
    mesh.triangles.reserve(first_triangle + triangles);
    for (std::size_t i = 0; i < all.size(); ++i) {
      job.checkpoint();
      // Corners from `first_own` on stand for the patch's own vertices.
      const std::uint32_t first_own = i == 0 ? first_rim : 0;
      const std::uint32_t* const numbers = rim.numbers_of(i);
      for (const auto& [a, b, c] : all[i]->triangles) {
        const auto number = [&](std::uint32_t corner) {
          return corner < first_own ? corner : numbers[corner - first_own];
        };
        mesh.triangles.push_back({number(a), number(b), number(c)});
      }
      mesh.origins.insert(mesh.origins.end(), all[i]->origins.begin(), all[i]->origins.end());
    }
  };
  job.fork(edges > vertices_per_task, append, [&] {
    Vector<Edge> outline;
    outline.reserve(edges);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::uint32_t* const numbers = rim.numbers_of(i);
      for (const auto& [from, to] : all[i]->outline)
        outline.push_back({numbers[from], numbers[to]});
    }
    job.checkpoint();
    unbalanced = unbalanced_edges(outline);
  });
  close_t_junctions(unbalanced, rim, first_triangle, mesh);
  return inexact;
}

}  // namespace cleave
