#include "merge/plan.hpp"

#include "bsp/partition.hpp"
#include "merge/contest.hpp"
#include "merge/parting_walls.hpp"

namespace cleave {
namespace {

using Trees = std::array<Tree, 2>;

// Contesting a cell costs a box test for each pair of faces, and `face_cost` times that for each
// face. Dividing pays while the pairs cost more. The `boolean` benchmarks chose these.
struct Limits {
  double face_cost;
  std::size_t longest_list;
};
constexpr Limits pending_limits = {80, 400};
// Where neither operand has been divided yet, there is no sign of later cuts that short lists would
// serve.
constexpr Limits first_limits = {200, 1000};
constexpr Limits full_tree_limits = {6, 36};

constexpr int deepest = 100;

// The share of all faces that a wall along one tree's bounds must settle. Without such a wall,
// large trees that lie side by side would have each other's walls run through all their length.
constexpr double worth_trimming_a_list = 0.3, worth_trimming_a_tree = 0.35;
constexpr std::size_t large_tree = 4000;

// A cell this lopsided may have a wall that spares contesting most of it.
constexpr std::size_t few_faces = 40, many_faces = 64;

// Dividing stops once recent walls have raised the cost. Earlier gains count only so far.
constexpr double least_growth = 0.7, most_growth = 1.1;

struct Descent {
  double share;
  int depth = 0;
  // Walls cannot part faces that share a line or a point. The first shows as a growth of the cost
  // over recent walls, and the second as a run of walls that left one side as dear as the whole.
  double growth = 1;
  int stalls = 0;
  std::array<bool, 2> remember = {};
};

struct Choice {
  static constexpr int neither = -1;
  Wall wall;
  int expands = neither;  // The operand that is pending and has this as its own wall.
};

// About how many faces the descent into these trees will handle.
std::size_t effort(const Trees& trees) {
  const auto& [a, b] = trees;
  if (a.is_cell() || b.is_cell() || !overlap(a.node()->bounds, b.node()->bounds)) return 0;
  const std::size_t lists = (a.is_pending() ? a.count() : 0) + (b.is_pending() ? b.count() : 0);
  const double shared = sum_norm(a.node()->bounds.clipped_to(b.node()->bounds).size());
  const auto near = [&](const Tree& tree) {
    const double share = shared / sum_norm(tree.node()->bounds.size());
    return share < 1 ? static_cast<std::size_t>(share * share * static_cast<double>(tree.count()))
                     : tree.count();
  };
  return near(a) + near(b) + lists / 8;
}

class Planner {
 public:
  using WitnessTest = FunctionRef<bool(const Plan&)>;

  Planner(const Trees& roots, Operation operation, Job& job,
          const WitnessTest* is_witness = nullptr)
      : is_witness_(is_witness),
        operation_(operation),
        job_(job),
        full_tree_(job.context().full_tree),
        limits_(full_tree_                                       ? full_tree_limits
                : roots[0].is_pending() && roots[1].is_pending() ? first_limits
                                                                 : pending_limits) {}

  std::unique_ptr<Plan> plan(Trees trees, const Box& cell, Descent descent) {
    job_.checkpoint();
    auto result = std::unique_ptr<Plan>(new Plan);  // NOLINT(*-make-unique): that would clear it.
    result->cell = cell;
    for (Tree& tree : trees) {
      tree = narrowed(std::move(tree), cell);
      // Only a mesh that was wrongly said to be valid leaves a node with no face and no bounds.
      if (tree.count() == 0) tree = Tree::cell(tree.winding() > 0);
    }
    result->trees = trees;
    if (search_ends_at(*result)) return result;
    const bool shared = trees[0].node() == trees[1].node() && !full_tree_;
    if (trees[0].is_cell() || trees[1].is_cell() || shared) {
      job_.advance(descent.share);
    } else if (const std::optional<Choice> choice = choose_wall(trees, descent)) {
      divide(*result, std::move(trees), *choice, descent);
    } else {
      contest(*result);
      search_ends_at(*result);
      job_.advance(descent.share);
    }
    return result;
  }

  [[nodiscard]] bool found_witness() const { return found_.load(std::memory_order_relaxed); }

 private:
  bool search_ends_at(const Plan& plan) {
    if (is_witness_ != nullptr && !found_witness() && (*is_witness_)(plan)) found_ = true;
    return found_witness();
  }

  [[nodiscard]] double cost(const Trees& trees) const {
    const auto a = static_cast<double>(trees[0].count()), b = static_cast<double>(trees[1].count());
    return a == 0 || b == 0 ? 0 : a * b + limits_.face_cost * (a + b);
  }

  [[nodiscard]] bool worth_expanding(const Trees& trees, const Descent& descent) const {
    const std::size_t a = trees[0].count(), b = trees[1].count();
    const bool small = a + b <= limits_.longest_list &&
                       static_cast<double>(a * b) <= limits_.face_cost * static_cast<double>(a + b);
    return !small && descent.growth < most_growth && descent.stalls < 5 && descent.depth < deepest;
  }

  // The tree with more faces gives the wall, so that the other one bears the partitioning.
  std::optional<Choice> choose_wall(const Trees& trees, const Descent& descent) const {
    if (const auto gap = wall_between(trees[0].node()->bounds, trees[1].node()->bounds))
      return Choice{*gap};
    const int larger = trees[0].count() >= trees[1].count() ? 0 : 1;
    const Tree& host = trees[larger];
    const Tree& guest = trees[1 - larger];
    const bool guest_will_do = guest.is_wall() && host.count() < 4 * guest.count();
    // Against a far smaller tree, the host's own walls do about as well, and can be cached.
    const bool comparable = host.count() < 16 * guest.count();
    if (host.is_pending() && !guest_will_do && worth_expanding(trees, descent)) {
      if (const auto trim = comparable ? trimming_wall(trees, worth_trimming_a_list) : std::nullopt)
        return Choice{*trim};
      if (const std::optional<Wall> wall = own_wall(host)) return Choice{*wall, larger};
    }
    if (host.is_wall() && comparable && guest.count() > large_tree) {
      if (const auto trim = trimming_wall(trees, worth_trimming_a_tree)) return Choice{*trim};
    }
    if (host.is_wall()) return Choice{host.node()->wall};
    if (guest.is_wall()) return Choice{guest.node()->wall};
    if (guest.count() <= few_faces && host.count() >= many_faces && descent.depth < deepest) {
      if (const auto wall = wall_beside_few(*host.node(), *guest.node())) return Choice{*wall};
    }
    return std::nullopt;
  }

  void divide(Plan& result, Trees trees, Choice choice, Descent descent) {
    constexpr std::size_t long_list = 256, worth_a_task = 100;
    const Wall wall = choice.wall;
    const double cost_before = cost(result.trees);
    for (Tree& tree : result.trees) {
      if (tree.is_pending() && tree.count() > long_list) tree = {};
    }
    Trees low, high;
    const auto halve = [&](int operand) {
      const Tree tree = std::exchange(trees[operand], {});
      TreeHalves halves = operand == choice.expands
                              ? partition_by_own(tree, result.cell, wall, descent.remember[operand])
                              : partition(tree, result.cell, wall);
      low[operand] = std::move(halves.low);
      high[operand] = std::move(halves.high);
    };
    const bool two_lists = trees[0].is_pending() && trees[1].is_pending();
    job_.fork(
        two_lists && std::min(trees[0].count(), trees[1].count()) > 4 * long_list,
        [&] { halve(0); }, [&] { halve(1); });
    if (choice.expands != Choice::neither) {
      const double ratio = (cost(low) + cost(high)) / cost_before;
      descent.growth = std::max(least_growth, ratio * descent.growth);
      const bool stalled = std::max(cost(low), cost(high)) > 0.9 * cost_before;
      descent.stalls = stalled ? descent.stalls + 1 : 0;
    }
    ++descent.depth;
    descent.share /= 2;
    result.wall = wall;
    if (full_tree_) result.wall_plane = Ref<Plane>::make(wall.axis, wall.value);
    job_.fork(
        std::min(effort(low), effort(high)) > worth_a_task,
        [&] { result.low = plan(std::move(low), wall.below(result.cell), descent); },
        [&] { result.high = plan(std::move(high), wall.above(result.cell), descent); });
    result.contested_faces = result.low->contested_faces + result.high->contested_faces;
  }

  void contest(Plan& result) {
    result.contested_faces = result.trees[0].count() + result.trees[1].count();
    result.contest = examine(result.trees, result.cell, operation_, job_);
    if (full_tree_) {
      const auto pairs = std::exchange(result.contest.pairs, {});
      result.merged = merge_node_by_node(result.trees, result.cell, pairs, operation_, job_);
    } else {
      job_.count({.pending_merges = 1});
    }
  }

  const WitnessTest* is_witness_;
  std::atomic<bool> found_ = false;
  Operation operation_;
  Job& job_;
  bool full_tree_;
  Limits limits_;
};

}  // namespace

const Plan& Plan::locate(const Vertex& point) const {
  const Plan* plan = this;
  while (plan->is_divided()) {
    plan =
        compare(point, plan->wall.axis, plan->wall.value) > 0 ? plan->high.get() : plan->low.get();
  }
  return *plan;
}

std::unique_ptr<Plan> make_plan(const Tree& a, const Tree& b, Operation operation, Job& job,
                                double share, const Box& space) {
  return Planner({a, b}, operation, job).plan({a, b}, space, {.share = share});
}

std::unique_ptr<Plan> search_plan(const Tree& a, const Tree& b, Operation operation, Job& job,
                                  FunctionRef<bool(const Plan&)> is_witness) {
  Planner planner({a, b}, operation, job, &is_witness);
  std::unique_ptr<Plan> plan = planner.plan({a, b}, Box::everything(), {.share = 0.6});
  return planner.found_witness() ? nullptr : std::move(plan);
}

}  // namespace cleave
