// The faces whose fate no single cell could decide. A face is listed in many cells but is cut once,
// whole, by all its cutters, so walls never mark it.
#pragma once

#include "geometry/contact.hpp"
#include "merge/face_tree.hpp"
#include "merge/outcome.hpp"
#include "merge/plan.hpp"
#include "merge/reglue.hpp"
#include "runtime/grouped.hpp"

namespace cleave {

class Verdicts {
 public:
  // Decides every face that a contested cell of `plan` left undecided.
  Verdicts(const Plan& plan, const std::array<Tree, 2>& operands, Operation operation, Job& job,
           double share);

  // Fate::undecided if `face` is not among them, and Fate::dropped if new faces replace it.
  [[nodiscard]] Fate fate(int operand, Face face) const {
    if (regluing_ && regluing_->replaces(face)) return Fate::dropped;
    const std::uint32_t index = table_.find(face.hash(), matching(operand, face));
    return index == IndexTable::absent ? Fate::undecided : cases_[index].fate;
  }

  // Calls visit(operand, face, fate) for each face of a contested cell.
  template <class Visit>
  void for_each_fate(const Plan& cell, const Visit& visit) const {
    const Fate* local = cell.contest.fates.data();
    for (int operand = 0; operand < 2; ++operand) {
      const Tree& tree = cell.trees[operand];
      for (std::size_t i = 0; i < tree.count(); ++i, ++local) {
        const Face face = tree.face(i);
        const bool only_here = i < tree.node()->interior && *local != Fate::undecided;
        const Fate global = only_here ? Fate::undecided : fate(operand, face);
        visit(operand, face, global == Fate::undecided ? *local : global);
      }
    }
  }

  // These live as long as the verdicts do.
  [[nodiscard]] Vector<Face> new_faces() const;

 private:
  struct Case {
    Face face;
    int operand;
    bool paired = false;
    bool pierced = false;  // Only with Context::full_tree: whether a face passes through it.
    Fate fate = Fate::undecided;
    const Plane* plane = nullptr;  // Set if it is paired.
  };
  using Pair = std::array<std::uint32_t, 2>;
  class Judge;

  struct Matching {
    const Vector<Case>& cases;
    int operand;
    Face face;
    bool operator()(std::uint32_t index) const {
      return cases[index].face.same_as(face) && cases[index].operand == operand;
    }
  };
  [[nodiscard]] Matching matching(int operand, Face face) const { return {cases_, operand, face}; }

  void gather(std::span<const Plan* const> contested);
  void share_fates(std::span<const Plan* const> contested);
  void find_planes(Job& job);
  void find_cuts(Operation operation, Job& job);
  void judge_cases(const Plan& plan, const std::array<Tree, 2>& operands, Operation operation,
                   Job& job, double share);
  [[nodiscard]] bool is_small() const;
  [[nodiscard]] bool is_time_to_reglue(const std::array<Tree, 2>& operands,
                                       Operation operation) const;
  void reglue(std::span<const Plan* const> contested, Job& job);

  IndexTable table_;
  Vector<Case> cases_;
  Vector<Vector<Ref<Plane>>> planes_;  // Those of whole triangles, in batches.
  Vector<Pair> pairs_;
  Vector<Cut> cuts_;  // One for each pair; both layers are no_layer if it has none.
  Grouped<std::uint32_t> pairs_of_;
  Vector<NewFaces> new_faces_;
  std::optional<Regluing> regluing_;
};

}  // namespace cleave
