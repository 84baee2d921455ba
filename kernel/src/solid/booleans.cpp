#include "merge/merge.hpp"
#include "merge/merge_all.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

Vector<Tree> trees_of(std::span<const Solid> solids) {
  Vector<Tree> trees;
  trees.reserve(solids.size());
  for (const Solid& solid : solids) trees.push_back(SolidAccess::tree(solid));
  return trees;
}

Solid run(const Context& context, FunctionRef<Tree(Job&)> work) {
  Tree result;
  Job::run(context, [&](Job& job) { result = work(job); });
  return SolidAccess::solid(std::move(result));
}

Solid combine(const Solid& a, const Solid& b, Operation operation, const Context& context) {
  return run(context, [&](Job& job) {
    return merge(SolidAccess::tree(a), SolidAccess::tree(b), operation, job, 1);
  });
}

Solid combine(std::span<const Solid> solids, Operation operation, const Context& context) {
  return run(context, [&](Job& job) { return merge_all(trees_of(solids), operation, job, 1); });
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
  return run(context, [&](Job& job) {
    return subtract_all(SolidAccess::tree(stock), trees_of(tools), job);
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
  return SolidAccess::solid(SolidAccess::tree(solid).complemented_if(true));
}

bool same_set(const Solid& a, const Solid& b, const Context& context) {
  return symmetric_difference(a, b, context).is_empty();
}

}  // namespace cleave
