// From statements to steps. Wrappers that do nothing vanish, equal steps are made once, and nested
// booleans of one kind become one call on a list, which the kernel orders by position.
#include "csg/plan.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "failure.hpp"

namespace cleave::io::csg {
namespace {

using Role = Step::Role;

class Planner {
 public:
  Planner(const Document& document, const CsgOptions& options, const Context& context)
      : document_(document), options_(options), context_(context), steps_(plan_.steps) {
    steps_.push_back({.run = [](Inputs&) { return Shape{}; }});
  }

  Plan plan() && {
    read_statements();
    flatten();
    return std::move(plan_);
  }

 private:
  struct Usage {
    std::uint32_t uses = 0;
    std::uint32_t unions = 0;  // The longest chain of them from here, with only transforms between.
    bool absorbed = false;
  };

  void read_statements() {
    const std::vector<Statement>& statements = document_.statements;
    std::vector<Step> open;
    std::uint32_t next = document_.root;
    do {
      throw_if_cancelled(context_, document_.name);
      if (statements[next].left_out && next != document_.root) {
        next += statements[next].extent;
      } else {
        open.push_back(read_step(document_, statements[next], options_));
        open.back().statement = next++;
      }
      while (!open.empty() &&
             next == open.back().statement + statements[open.back().statement].extent) {
        const std::uint32_t statement = open.back().statement;
        plan_.root = finish(std::move(open.back()));
        open.pop_back();
        if (!open.empty()) add_operand(open.back(), plan_.root, statement);
      }
    } while (!open.empty());
  }

  // As in OpenSCAD, an operand of the wrong dimension counts as empty.
  void add_operand(Step& step, StepId operand, std::uint32_t statement) {
    const int own = steps_[operand].dimension;
    if (step.operand_dimension == 0) step.operand_dimension = own;
    if (step.dimension == 0) step.dimension = own;
    const bool fits = own == 0 || own == step.operand_dimension;
    step.operands.push_back(fits ? operand : Plan::nothing);
    if (fits) return;
    plan_.notes.emplace(statement, own == 2 ? "a 2D shape is left out where 3D is needed"
                                            : "a 3D shape is left out where 2D is needed");
  }

  StepId finish(Step step) {
    std::vector<StepId>& operands = step.operands;
    if (step.role != Role::leaf) {
      const auto empty = std::ranges::find(operands, Plan::nothing);
      if (step.role == Role::intersect && empty != operands.end()) return Plan::nothing;
      if (step.role == Role::subtract && empty == operands.begin()) return Plan::nothing;
      std::erase(operands, Plan::nothing);
      if (operands.empty()) return Plan::nothing;
    }
    if (step.role == Role::transform || step.role == Role::other) {
      Step all = union_step();
      all.dimension = all.operand_dimension = step.operand_dimension;
      all.statement = step.statement;
      all.operands = std::move(operands);
      operands = {intern(std::move(all))};
    }
    return intern(std::move(step));
  }

  StepId intern(Step step) {
    const bool is_boolean =
        step.role == Role::unite || step.role == Role::subtract || step.role == Role::intersect;
    if ((is_boolean || step.role == Role::sum) && step.operands.size() == 1) {
      return step.operands.front();
    }
    std::string key(1, static_cast<char>(step.role));
    for (const StepId operand : step.operands) key += std::to_string(operand) + ' ';
    if (!is_boolean) {
      const Statement& statement = document_.statements[step.statement];
      key.append(statement.name).append(" ").append(statement.argument_text);
    }
    const auto [entry, is_new] = known_.try_emplace(std::move(key), steps_.size());
    if (is_new) {
      Usage own;
      for (const StepId operand : step.operands) {
        ++usage_[operand].uses;
        own.unions = std::max(own.unions, usage_[operand].unions);
      }
      if (step.role != Role::transform) own.unions = step.role == Role::unite ? own.unions + 1 : 0;
      usage_.push_back(own);
      steps_.push_back(std::move(step));
    }
    return entry->second;
  }

  // Parents come after their operands, so going backwards flattens each nest once, from its top.
  void flatten() {
    for (auto id = static_cast<StepId>(steps_.size() - 1); id > Plan::nothing; --id) {
      throw_if_cancelled(context_, document_.name);
      if (usage_[id].absorbed) continue;
      const Role role = steps_[id].role;
      std::vector<StepId> operands = steps_[id].operands;
      if (role == Role::unite) {
        operands =
            spliced(parts_of(operands, [&](StepId part) { return absorb_chain(part); }), role);
      } else if (role == Role::intersect) {
        operands = spliced(operands, role);
      } else if (role == Role::subtract) {
        flatten_difference(operands);
      } else if (role == Role::hull) {
        operands = parts_of(operands, [](StepId /*part*/) { return true; });
      }
      steps_[id].operands = std::move(operands);
    }
  }

  // A step that is used twice stays, so that it is evaluated once.
  bool absorb(StepId id, Role role) {
    if (steps_[id].role != role || usage_[id].uses != 1) return false;
    return usage_[id].absorbed = true;
  }

  // A union is best made in its own coordinates, and then placed. But in a long chain of them, as
  // a recursive module leaves, each link would place all that lies below it again.
  bool absorb_chain(StepId id) {
    constexpr std::uint32_t longest_kept = 8;
    return usage_[id].unions > longest_kept && absorb(id, steps_[id].role);
  }

  std::vector<StepId> spliced(const std::vector<StepId>& operands, Role role) {
    std::vector<StepId> flat, waiting(operands.rbegin(), operands.rend());
    std::unordered_set<StepId> seen;
    while (!waiting.empty()) {
      const StepId id = waiting.back();
      waiting.pop_back();
      if (absorb(id, role)) {
        waiting.insert(waiting.end(), steps_[id].operands.rbegin(), steps_[id].operands.rend());
      } else if (seen.insert(id).second) {
        flat.push_back(id);
      }
    }
    return flat;
  }

  void flatten_difference(std::vector<StepId>& operands) {
    std::vector<StepId> tools(operands.rbegin(), operands.rend() - 1);
    StepId stock = operands.front();
    for (; absorb(stock, Role::subtract); stock = steps_[stock].operands.front()) {
      tools.insert(tools.end(), steps_[stock].operands.rbegin(), steps_[stock].operands.rend() - 1);
    }
    std::ranges::reverse(tools);
    operands = spliced(tools, Role::unite);
    operands.insert(operands.begin(), stock);
  }

  // Steps with the same union as `operands`: takes apart each union and transform that it `opens`.
  template <class Opens>
  std::vector<StepId> parts_of(const std::vector<StepId>& operands, const Opens& opens) {
    struct Part {
      StepId id;
      std::size_t depth;  // The number of transforms above it.
    };
    constexpr std::size_t deepest = 32;  // Each part gets its own copy of them.
    std::vector<Part> waiting;
    const auto await = [&](const std::vector<StepId>& ids, std::size_t depth) {
      for (std::size_t i = ids.size(); i-- > 0;) waiting.push_back({ids[i], depth});
    };
    std::vector<StepId> parts, transforms;
    for (await(operands, 0); !waiting.empty();) {
      auto [id, depth] = waiting.back();
      waiting.pop_back();
      transforms.resize(depth);
      const Role role = steps_[id].role;
      if ((role == Role::unite || role == Role::transform) && depth < deepest && opens(id)) {
        if (role == Role::transform) transforms.push_back(id);
        await(steps_[id].operands, transforms.size());
        continue;
      }
      while (depth-- > 0) id = with_operand(transforms[depth], id);
      parts.push_back(id);
    }
    return parts;
  }

  StepId with_operand(StepId transform, StepId operand) {
    if (steps_[transform].operands.front() == operand) return transform;
    Step copy = steps_[transform];
    copy.operands = {operand};
    return intern(std::move(copy));
  }

  const Document& document_;
  const CsgOptions& options_;
  const Context& context_;
  Plan plan_;
  std::vector<Step>& steps_;
  std::unordered_map<std::string, StepId> known_;
  std::vector<Usage> usage_ = std::vector<Usage>(1);
};

}  // namespace

Plan make_plan(const Document& document, const CsgOptions& options, const Context& context) {
  return Planner(document, options, context).plan();
}

}  // namespace cleave::io::csg
