#include "merge/merge.hpp"
#include "merge/merge_all.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

const std::optional<Recipe>& recipe_of(const Solid& solid) {
  return SolidAccess::root(solid).recipe;
}

// Those of the solids that are no recipes.
Vector<Tree> trees_of(std::span<const Solid> solids, Job& job) {
  const auto is_placed = [](const Solid& solid) {
    return static_cast<bool>(SolidAccess::root(solid).placement);
  };
  if (solids.size() > 2 && std::ranges::any_of(solids, is_placed)) {
    job.for_chunks(solids.size(), 1 + solids.size() / 32, [&](std::size_t begin, std::size_t end) {
      for (const Solid& solid : solids.subspan(begin, end - begin)) {
        if (is_placed(solid)) SolidAccess::tree(solid, &job);
      }
    });
  }
  Vector<Tree> trees;
  trees.reserve(solids.size());
  for (const Solid& solid : solids) {
    if (!recipe_of(solid)) trees.push_back(SolidAccess::tree(solid, &job));
  }
  return trees;
}

Solid merged(const Solid& a, const Solid& b, Operation operation, Job& job, double share) {
  const std::array solids = {&a, &b};
  const int plain = recipe_of(a) ? 1 : 0;
  if (recipe_of(*solids[plain])) return SolidAccess::solid(Recipe::of(a, b, operation));
  std::array<Tree, 2> trees;
  const Tree& tree = trees[plain] = SolidAccess::tree(*solids[plain], &job);
  const Solid& other = *solids[1 - plain];
  // The result far from the tree's faces, where the other solid is absent and where it is present.
  const bool without = operation.result(plain, tree.winding() > 0, false);
  const bool with = operation.result(plain, tree.winding() > 0, true);
  if (!recipe_of(other)) {
    trees[1 - plain] = SolidAccess::tree(other, &job);
  } else if (tree.is_cell()) {
    return with == without ? SolidAccess::solid(Tree::cell(with))
           : with          ? other
                           : complement(other);
  } else if (with == without) {
    trees[1 - plain] = recipe_of(other)->tree_within(tree.node()->bounds, job);
  } else if (const Tree* whole = SolidAccess::root(other).tree(&job)) {
    trees[1 - plain] = *whole;
  } else {
    Recipe recipe = Recipe::of(a, b, operation);
    recipe.known_endless = true;
    return SolidAccess::solid(std::move(recipe));
  }
  return SolidAccess::solid(merge(trees[0], trees[1], operation, job, share));
}

Solid merged_with_recipes(Solid result, std::span<const Solid> solids, Operation operation,
                          Job& job) {
  for (const Solid& solid : solids) {
    if (recipe_of(solid)) result = merged(result, solid, operation, job, 0);
  }
  return result;
}

Solid combine(const Solid& a, const Solid& b, Operation operation, const Context& context) {
  return Job::result_of(context, [&](Job& job) { return merged(a, b, operation, job, 1); });
}

Solid combine(std::span<const Solid> solids, Operation operation, const Context& context) {
  return Job::result_of(context, [&](Job& job) {
    Tree tree = merge_all(trees_of(solids, job), operation, job, 1);
    return merged_with_recipes(SolidAccess::solid(std::move(tree)), solids, operation, job);
  });
}

}  // namespace

Solid unite(const Solid& a, const Solid& b, const Context& context) {
  return combine(a, b, Operation::unite(), context);
}
Solid unite(std::span<const Solid> solids, const Context& context) {
  return combine(solids, Operation::unite(), context);
}
Solid unite(std::initializer_list<Solid> solids, const Context& context) {
  return unite(std::span(solids), context);
}

Solid intersect(const Solid& a, const Solid& b, const Context& context) {
  return combine(a, b, Operation::intersect(), context);
}
Solid intersect(std::span<const Solid> solids, const Context& context) {
  return combine(solids, Operation::intersect(), context);
}
Solid intersect(std::initializer_list<Solid> solids, const Context& context) {
  return intersect(std::span(solids), context);
}

Solid subtract(const Solid& stock, const Solid& tool, const Context& context) {
  return combine(stock, tool, Operation::subtract(), context);
}
Solid subtract(const Solid& stock, std::span<const Solid> tools, const Context& context) {
  return Job::result_of(context, [&](Job& job) {
    const Operation operation = Operation::subtract();
    const Solid rest =
        recipe_of(stock)
            ? merged(
                  stock,
                  SolidAccess::solid(merge_all(trees_of(tools, job), Operation::unite(), job, 0.6)),
                  operation, job, 0.4)
            : SolidAccess::solid(
                  subtract_all(SolidAccess::tree(stock, &job), trees_of(tools, job), job));
    return merged_with_recipes(rest, tools, operation, job);
  });
}
Solid subtract(const Solid& stock, std::initializer_list<Solid> tools, const Context& context) {
  return subtract(stock, std::span(tools), context);
}

Solid symmetric_difference(const Solid& a, const Solid& b, const Context& context) {
  return combine(a, b, Operation::symmetric_difference(), context);
}
Solid symmetric_difference(std::span<const Solid> solids, const Context& context) {
  return combine(solids, Operation::symmetric_difference(), context);
}
Solid symmetric_difference(std::initializer_list<Solid> solids, const Context& context) {
  return symmetric_difference(std::span(solids), context);
}

Solid complement(const Solid& solid) {
  if (std::optional<Recipe> recipe = recipe_of(solid)) {
    recipe->complemented = !recipe->complemented;
    return SolidAccess::solid(std::move(*recipe));
  }
  const SolidAccess::Root& root = SolidAccess::root(solid);
  return SolidAccess::solid(root.unplaced.complemented_if(true), root.placement);
}

bool same_set(const Solid& a, const Solid& b, const Context& context) {
  const Solid difference = symmetric_difference(a, b, context);
  if (!recipe_of(difference)) return difference.is_empty();
  return Job::result_of(
      {.cancel = context.cancel, .memory_limit = context.memory_limit}, [&](Job& job) {
        return SolidAccess::root(difference).tree(&job) != nullptr && difference.is_empty();
      });
}

}  // namespace cleave
