#include "boundary/extract.hpp"

#include "boundary/coplanar_groups.hpp"

#include "boundary/stitch.hpp"
#include "boundary/triangulator.hpp"

namespace cleave {
namespace {

// Some of the faces of one pending node.
struct FaceRun {
  std::span<const Face> faces;
  Box cell;
  bool flipped;
};

// Hands the whole triangles to `whole`, and returns the fragments, each once.
Vector<Face> gather(const Tree& tree, WholeTriangles& whole, Job& job) {
  const std::size_t faces_per_task = std::clamp<std::size_t>(tree.count() / 8, 512, 8192);
  Vector<FaceRun> runs;
  Vector<std::size_t> starts;
  std::size_t room = 0;
  for_each_pending(tree, Box::everything(), [&](const Node& node, bool flipped, const Box& cell) {
    for (std::span<const Face> rest = node.faces(); !rest.empty();) {
      if (room == 0) {
        starts.push_back(runs.size());
        room = faces_per_task;
      }
      const std::size_t size = std::min(room, rest.size());
      runs.push_back({rest.first(size), cell, flipped});
      rest = rest.subspan(size);
      room -= size;
    }
  });
  Vector<Vector<Face>> found(starts.size());
  starts.push_back(runs.size());
  job.for_chunks(found.size(), 1, [&](std::size_t task, std::size_t /*end*/) {
    WholeTriangles::Adder adder(whole, task);
    for (std::size_t i = starts[task]; i < starts[task + 1]; ++i) {
      const FaceRun run = runs[i];
      for (const Face& face : run.faces) {
        if (!face.is_fragment()) {
          adder.add(face.flipped_if(run.flipped));
          continue;
        }
        fetch_fragment_ahead(run.faces, &face - run.faces.data(), true);
        if (at_home(face, run.cell)) found[task].push_back(face.flipped_if(run.flipped));
      }
    }
  });
  Vector<Face> fragments;
  for (const Vector<Face>& part : found) fragments.append_range(part);
  return fragments;
}

Vector<Patch> triangulate(std::span<const Face> fragments, const Box& bounds, bool with_origins,
                          Job& job) {
  // Larger tasks round fewer vertices twice, but small parts need several to share out.
  const std::size_t fragments_per_task =
      fragments.size() < 128 ? 128 : std::clamp<std::size_t>(fragments.size() / 16, 64, 512);
  const CoplanarGroups groups(fragments, bounds, with_origins, job);
  Vector<std::size_t> starts = {0}, sizes = {0};
  for (std::size_t bucket = 0; bucket < groups.buckets().size(); ++bucket) {
    if (sizes.back() >= fragments_per_task ||
        (sizes.back() > 0 && groups.buckets()[bucket].size() >= fragments_per_task)) {
      starts.push_back(bucket);
      sizes.push_back(0);
    }
    sizes.back() += groups.buckets()[bucket].size();
  }
  starts.push_back(groups.buckets().size());
  Vector<Patch> patches(sizes.size());
  job.for_tasks(sizes, [&](std::size_t task) {
    Patch& patch = patches[task];
    patch.vertices.reserve(4 * sizes[task]);
    patch.outline.reserve(4 * sizes[task]);
    patch.triangles.reserve(3 * sizes[task]);
    Triangulator triangulator(job);
    std::size_t faces = 0;
    for (std::size_t bucket = starts[task]; bucket < starts[task + 1]; ++bucket) {
      groups.for_each_group(bucket, [&](std::span<const Face> group) {
        triangulator.cover_evenly(group, patch);
        ++faces;
        if (with_origins) patch.origins.resize(patch.triangles.size(), group[0].origin());
      });
    }
    if (faces > 1) weld(patch, patches.size() > 1);
    round_vertices(patch, job);
  });
  return patches;
}

}  // namespace

Boundary::Boundary(const Tree& tree, bool with_origins, Job& job, double share)
    : whole(with_origins) {
  if (tree.is_cell()) return;
  const Vector<Face> fragments = gather(tree, whole, job);
  has_inner_cuts = std::ranges::any_of(fragments, [&, bounds = tree.node()->bounds](Face face) {
    const Plane& plane = *face.fragment().polygon().support;
    const int axis = plane.axis();
    return axis == no_axis ||
           (bounds.low[axis] < plane.offset() && plane.offset() < bounds.high[axis]);
  });
  job.advance(0.2 * share);
  Vector<Patch> patches;
  job.fork(
      fragments.size() > 64 && tree.count() > fragments.size() + 1024,
      [&] { patches = triangulate(fragments, tree.node()->bounds, with_origins, job); },
      [&] { whole.write(mesh, 4 * fragments.size(), job); });
  job.advance(0.6 * share);
  all_inexact = whole.any_placed();
  first_rim = static_cast<std::uint32_t>(mesh.vertices.size());
  first_band = static_cast<std::uint32_t>(mesh.triangles.size());
  inexact = stitch(whole.seam(), patches, mesh, job);
  job.advance(0.2 * share);
}

}  // namespace cleave
