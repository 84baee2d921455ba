// Whole booleans, from arrays to arrays, in a form that every engine can run.
#pragma once

#include <optional>
#include <vector>

#include "support/shapes.hpp"

namespace cleave::bench {

struct Workload {
  enum class Kind {
    unite,     // All operands, in one call if the engine has one.
    subtract,  // The first less the rest, likewise.
    steps,     // The first less each of the rest in turn, with the volume read after each.
  };
  Kind kind;
  std::vector<Mesh> operands;
  std::optional<Affine> last_placement = {};  // The engine applies it to the last operand.
};

// Each engine returns a mesh, or nothing if it refuses the job.
Mesh run_cleave(const Workload& workload, const ImportOptions& options = {.assume_valid = true},
                const Context& context = {}, const ExportOptions& output = {});
std::optional<Mesh> run_cgal(const Workload& workload);
std::optional<Mesh> run_manifold(const Workload& workload);

// A bumpy ball of radius about 1 in general position, like a scan, with about so many triangles.
Mesh scan(int triangles, std::uint64_t seed);

Workload two_scans(int triangles);
Workload plate_and_pin(int sides);
Workload two_boxes(int tumbled);

Workload scattered_balls(int count);
Workload flush_holes(int count);
Workload turned_cubes(int count);

// A ball-nosed tool goes to and fro over a square of a block, a layer deeper every 2,500 cuts.
inline constexpr int milled_side = 50;
Workload milling(int cuts);
Workload sculpting(int cuts);

Workload scan_and_itself(int triangles);
Workload slid_gear(int teeth);
Workload nearly_parallel_cylinders(int sides);
Workload slanted_cylinders(int sides);
Workload crossing_fans(int sides);
Workload many_shells(int count);
Workload transformed_scan(int triangles);

}  // namespace cleave::bench
