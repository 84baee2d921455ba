#include "boundary/extract.hpp"

#include "boundary/coplanar_groups.hpp"
#include "boundary/stitch.hpp"
#include "boundary/sweep.hpp"
#include "boundary/whole_triangles.hpp"

namespace cleave {
namespace {

Vector<Patch> triangulate(std::span<const Face> fragments, const Box& bounds, Job& job) {
  constexpr std::size_t fragments_per_task = 96;
  const Grouped<Face> groups = coplanar_groups(fragments, bounds);
  Vector<std::size_t> starts = {0}, sizes = {0};
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (sizes.back() >= fragments_per_task) {
      starts.push_back(group);
      sizes.push_back(0);
    }
    sizes.back() += groups[group].size();
  }
  starts.push_back(groups.size());
  Vector<Patch> patches(sizes.size());
  job.for_chunks(patches.size(), 1, [&](std::size_t task, std::size_t /*end*/) {
    Patch& patch = patches[task];
    patch.vertices.reserve(4 * sizes[task]);
    patch.outline.reserve(4 * sizes[task]);
    patch.triangles.reserve(3 * sizes[task]);
    Sweep sweep;
    for (std::size_t group = starts[task]; group < starts[task + 1]; ++group) {
      sweep.triangulate(groups[group], patch);
    }
  });
  return patches;
}

}  // namespace

Mesh extract_boundary(const Tree& tree, Job& job, double share) {
  Mesh mesh;
  if (tree.is_cell()) return mesh;
  WholeTriangles whole;
  Vector<Face> fragments;
  std::size_t corners = 0;
  for_each_pending(tree, Box::everything(), [&](const Node& node, bool flipped, const Box& cell) {
    job.checkpoint();
    for (const Face face : node.faces()) {
      if (!face.is_fragment()) {
        whole.add(face.flipped_if(flipped));
      } else if (at_home(face, cell)) {
        fragments.push_back(face.flipped_if(flipped));
        corners += face.fragment().polygon().size();
      }
    }
  });
  job.advance(0.2 * share);
  Vector<Patch> patches;
  job.fork(
      fragments.size() > 64 && tree.count() > fragments.size() + 1024,
      [&] { patches = triangulate(fragments, tree.node()->bounds, job); },
      [&] { whole.write(mesh, corners, job); });
  job.advance(0.5 * share);
  stitch(whole.take_seam(), patches, mesh, job);
  job.advance(0.3 * share);
  return mesh;
}

}  // namespace cleave
