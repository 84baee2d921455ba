#include "torture/laws.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "cleave/check.hpp"

namespace cleave::torture {
namespace {

// How far an operand may put a volume off, through rounded vertices and sums in doubles.
double volume_slack(const Solid& solid) {
  return 0x1p-42 * reach_of(solid.bounds()) * solid.area();
}

// The first law that `result`, which is `a` and `b` combined by `step`, breaks; or null.
const char* broken_law(Boolean step, const Solid& a, const Solid& b, const Solid& result,
                       double slack) {
  const auto same = [](const Solid& x, const Solid& y) { return same_set(x, y, one_thread); };
  const Solid by_nodes = apply(step, a, b, {.threads = 1, .full_tree = true});
  if (!same(result, by_nodes)) return "the full-tree merge gives another solid";

  const Solid common = step == Boolean::intersect ? result : intersect(b, a, one_thread);
  const Solid rest = step == Boolean::subtract ? result : subtract(a, b, one_thread);
  if (!same(unite(rest, common, one_thread), a)) return "(A - B) | (A & B) is not A";
  if (!intersect(rest, b, one_thread).is_empty()) return "A - B meets B";
  if (step == Boolean::unite &&
      !same(complement(result), intersect(complement(b), complement(a), one_thread))) {
    return "De Morgan's law fails";
  }
  if (step == Boolean::symmetric_difference &&
      !same(result, unite(rest, subtract(b, a, one_thread), one_thread))) {
    return "A xor B is not (A - B) | (B - A)";
  }

  // Unlike the laws above, these do not ask a merge to judge a merge.
  const double va = a.volume(), vb = b.volume();
  const double shared = va - rest.volume();
  const std::array volumes = {va + vb - shared, shared, va - common.volume(), va + vb - 2 * shared};
  for (const Solid* solid : {&result, &by_nodes}) {
    const double error = std::abs(solid->volume() - volumes.at(static_cast<int>(step)));
    if (!(error <= slack)) return "the volumes do not add up";
  }
  return nullptr;
}

Verdict judge_export(const Solid& solid, double slack) {
  const Mesh mesh = solid.to_mesh({}, one_thread);
  if (const std::vector<Fault> faults = check_mesh(mesh, one_thread); !faults.empty()) {
    return {Outcome::broken, std::format("the mesh has a fault: {}", name_of(faults[0].kind))};
  }
  const double volume = Solid::from_mesh(mesh, {}, one_thread).volume();
  if (std::abs(volume - solid.volume()) <= slack) return {};
  return {Outcome::wrong,
          std::format("the mesh has a volume of {}, and the solid of {}", volume, solid.volume())};
}

}  // namespace

Verdict judge_by_laws(const Case& problem) {
  try {
    Solid so_far = Solid::from_mesh(problem.operands.front(), {}, one_thread);
    double slack = volume_slack(so_far);
    for (std::size_t i = 0; i < problem.steps.size(); ++i) {
      const Solid next = Solid::from_mesh(problem.operands[i + 1], {}, one_thread);
      slack += volume_slack(next);
      Solid result = apply(problem.steps[i], so_far, next, one_thread);
      if (const char* law = broken_law(problem.steps[i], so_far, next, result, slack)) {
        return {Outcome::wrong, std::format("step {}: {}", i + 1, law)};
      }
      so_far = std::move(result);
    }
    return judge_export(so_far, slack);
  } catch (const Error& error) {
    return {Outcome::refused, error.what()};
  }
}

}  // namespace cleave::torture
