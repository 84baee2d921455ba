#include "rounding/clean_mesh.hpp"

#include "rounding/band.hpp"
#include "rounding/grid.hpp"
#include "rounding/mending.hpp"
#include "rounding/thin_out.hpp"

namespace cleave {
namespace {

// `band` has the descendants of the band's triangles, or is empty if they are as they were.
Snapped start_of_mending(const Boundary& boundary, std::span<const Descendant> band) {
  Vector<Point> vertices(boundary.mesh.vertices.size());
  std::ranges::transform(boundary.mesh.vertices, vertices.begin(), to_point);
  Snapped start({vertices, boundary.mesh.triangles});
  std::ranges::copy(band, start.descendants.begin() + boundary.first_band);
  return start;
}

Mesh in_doubles(Boundary& boundary, const Tree& tree, ExportReport& report, Job& job) {
  const double spacing = spacing_at(tree.node()->bounds, Precision::float64);
  if (finish_if_clean(boundary, spacing, tree, job)) {
    report.largest_move = 0.5 * spacing;
    return std::move(boundary.mesh);
  }
  Losses losses(boundary.mesh, Precision::float64, job);
  return mended_mesh(boundary.mesh, start_of_mending(boundary, {}), boundary.is_exact(), losses,
                     report, job);
}

// Vertices that were read from STL are floats already.
void round_to_floats(Boundary& boundary, Job& job) {
  std::vector<Vec3>& vertices = boundary.mesh.vertices;
  std::atomic<bool> all_inexact = boundary.all_inexact;
  job.for_chunks(vertices.size(), 1 << 13, [&](std::size_t begin, std::size_t end) {
    bool moved_inner = false;
    for (std::size_t i = begin; i < end; ++i) {
      const Vec3 rounded = to_vec3(nearest_in(Precision::float32, to_point(vertices[i])));
      if (std::exchange(vertices[i], rounded) == rounded) continue;
      if (i < boundary.first_rim)
        moved_inner = true;
      else
        boundary.inexact[i - boundary.first_rim] = 1;
    }
    if (moved_inner) all_inexact = true;
  });

  boundary.all_inexact = all_inexact;
}

Mesh in_floats(Boundary& boundary, const Tree& tree, ExportReport& report, Job& job) {
  constexpr Precision floats = Precision::float32;
  const Mesh exact = boundary.mesh;
  Losses losses(exact, floats, job);
  // Far from the origin, real detail may be only a few spacings wide.
  const Box& bounds = tree.node()->bounds;
  const double spacing =
      std::min(spacing_at(bounds, floats), 2 * spacing_at(max_norm(bounds.size()), floats));
  const bool thins = exact.origins.empty() && !boundary.all_inexact;
  const Vector<Descendant> band = thin_out(boundary, thins ? 2 * spacing : 0, job);
  round_to_floats(boundary, job);
  losses.check_volume(boundary.mesh);
  double move = 0;
  for (const Descendant& descendant : band) move = std::max(move, descendant.move);
  move += losses.rounding_move();
  // The thinning measures its moves in doubles, so they are allowed for twice over.
  if (finish_if_clean(boundary, 2 * move, tree, job)) {
    report.largest_move = move;
    return std::move(boundary.mesh);
  }
  return mended_mesh(exact, start_of_mending(boundary, band), boundary.is_exact(), losses, report,
                     job);
}

}  // namespace

Mesh clean_mesh(const Tree& tree, const ExportOptions& options, Job& job, double share) {
  Boundary boundary(tree, options.origins, job, 0.7 * share);
  ExportReport report;
  const auto round = options.precision == Precision::float64 ? in_doubles : in_floats;
  Mesh mesh = boundary.mesh.triangles.empty() ? Mesh{} : round(boundary, tree, report, job);
  job.advance(0.3 * share);
  if (options.report != nullptr) *options.report = report;
  return mesh;
}

}  // namespace cleave
