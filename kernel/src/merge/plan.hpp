// The first half of a merge: the descent of both trees, which ends in cells of two kinds. In a
// settled cell one tree is all inside or all outside. In a contested cell both have a few faces.
#pragma once

#include <array>
#include <memory>

#include "bsp/tree.hpp"
#include "geometry/box_grid.hpp"
#include "merge/merged_cell.hpp"
#include "merge/operation.hpp"
#include "runtime/job.hpp"

namespace cleave {

// What a contested cell could find out by itself.
struct Contest {
  // Of each face of operand 0, then of operand 1. A face that is cut in another cell is replaced
  // whatever this says.
  Vector<Fate> fates;
  // Pairs of faces that may cut each other, as indices into `fates`.
  Vector<std::array<std::uint32_t, 2>> pairs;

  // The faces' boxes, kept for counting windings.
  BoxGrid grid;
  Vector<BoxGrid::Word> words;
  [[nodiscard]] KnownBoxes boxes_from(std::size_t first) const {
    return words.empty() ? KnownBoxes{} : KnownBoxes{&grid, words.data() + first};
  }
};

struct Plan {
  Box cell;
  // In a divided plan, large pending trees are left out so that their lists can be freed.
  std::array<Tree, 2> trees;
  std::size_t contested_faces = 0;

  // Set if the plan is divided.
  Wall wall = {};
  std::unique_ptr<Plan> low, high;

  Contest contest;

  // Only with Context::full_tree.
  Ref<Plane> wall_plane;
  std::unique_ptr<MergedCell> merged;

  [[nodiscard]] bool is_divided() const { return low != nullptr; }
  [[nodiscard]] bool is_contested() const { return !is_divided() && contested_faces > 0; }

  // The undivided plan whose cell holds `point`.
  [[nodiscard]] const Plan& locate(const Vertex& point) const;

  static void* operator new(std::size_t bytes) { return allocate(bytes); }
  static void operator delete(void* block) { deallocate(block, sizeof(Plan)); }
};

// `share` is the part of the job's progress that this makes.
std::unique_ptr<Plan> make_plan(const Tree& a, const Tree& b, Operation operation, Job& job,
                                double share, const Box& space = Box::everything());

// The same descent, given up as soon as `is_witness` holds for a plan; it then returns null. Each
// plan is shown when it has its cell and trees, and again once it is contested, on any thread.
std::unique_ptr<Plan> search_plan(const Tree& a, const Tree& b, Operation operation, Job& job,
                                  FunctionRef<bool(const Plan&)> is_witness);

}  // namespace cleave
