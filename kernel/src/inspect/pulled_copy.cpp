#include "inspect/pulled_copy.hpp"

#include "cleave/error.hpp"
#include "mesh/box_tree.hpp"
#include "rounding/grid.hpp"
#include "rounding/reimport.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

// Returns how far each vertex has moved.
Vector<double> pull(std::span<Vec3> vertices, std::span<const Vec3> targets, double reach,
                    Job& job) {
  Vector<Box> boxes(targets.size());
  std::ranges::transform(targets, boxes.begin(),
                         [](const Vec3& v) { return Box{to_point(v), to_point(v)}; });
  const BoxTree tree(std::move(boxes), &job);
  Vector<double> moves(vertices.size(), 0);
  job.for_chunks(vertices.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Point from = to_point(vertices[i]);
      double least = reach;
      const auto is_nearer = [&](const Box& box) {
        return boxes_meet(box, widened({from, from}, least));
      };
      tree.any(is_nearer, [&](std::uint32_t target) {
        vertices[i] = targets[target];
        moves[i] = least = max_norm(to_point(targets[target]) - from);
        return least == 0;
      });
    }
  });
  return moves;
}

}  // namespace

std::optional<PulledCopy> pulled_onto(const Solid& solid, const Solid& target, double reach,
                                      const Context& context) try {
  constexpr std::ptrdiff_t worth_a_copy = 64;
  // A longer reach would take in neighbours, and crumple the surface.
  const auto [min, max] = solid.bounds();
  reach = std::min(reach, 1e-5 * max_norm(to_point(max) - to_point(min)));
  ExportReport report;
  Mesh mesh = solid.to_mesh({.report = &report}, context);
  const Mesh targets = target.to_mesh({}, context);
  return Job::result_of(context, [&](Job& job) -> std::optional<PulledCopy> {
    const Vector<double> moves = pull(mesh.vertices, targets.vertices, reach, job);
    if (std::ranges::count_if(moves, [](double move) { return move > 0; }) < worth_a_copy)
      return std::nullopt;
    // The factor covers the rounding of the differences and of this sum.
    const double move = (1 + 0x1p-50) * (std::ranges::max(moves) + report.largest_move);
    return PulledCopy{SolidAccess::solid(Reimport(mesh, job).resolve(job).solid), move};
  });
} catch (const Error& error) {
  if (error.code() != ErrorCode::beyond_precision) throw;
  return std::nullopt;
}

}  // namespace cleave
