#include "merge/merge_all.hpp"

namespace cleave {
namespace {

// Boxes as points of six coordinates. Centres alone would not tell crossed bars apart.
double coordinate(const Tree& tree, int index) {
  const Box& box = tree.node()->bounds;
  return index < 3 ? box.low[index] : box.high[index - 3];
}

// Sorts `trees` along the coordinate in which their boxes differ most, unless they overlap so much
// that the caller's order, such as that of a sweep, is likely to say more.
void sort_in_space(std::span<Tree> trees) {
  int widest = 0;
  double widest_spread = 0, size = 0;
  for (int index = 0; index < 6; ++index) {
    double mean = 0, spread = 0;
    for (const Tree& tree : trees)
      mean += coordinate(tree, index) / static_cast<double>(trees.size());
    for (const Tree& tree : trees) spread += std::abs(coordinate(tree, index) - mean);
    if (spread > widest_spread) {
      widest = index;
      widest_spread = spread;
    }
  }
  for (const Tree& tree : trees) size += max_norm(tree.node()->bounds.size());
  if (widest_spread < 0.05 * size) return;
  std::ranges::stable_sort(trees, {}, [&](const Tree& tree) { return coordinate(tree, widest); });
}

bool has_named_face(const Tree& tree) {
  bool named = false;
  for_each_pending(
      tree, Box::everything(), [&](const Node& node, bool /*flip*/, const Box& /*cell*/) {
        const Source* const source = node.sole_source();
        const bool plain =
            source != nullptr && source->labels.operand == 0 && !source->labels.origins;
        named = named || std::ranges::any_of(node.faces().subspan(plain ? node.interior : 0),
                                             [](Face face) { return is_named(face.origin()); });
      });
  return named;
}

// Of coincident faces a merge keeps its first operand's, so in order the list's earliest stays.
Tree merge_halves(std::span<Tree> trees, bool in_order, Operation operation, Job& job, double share,
                  const Box& space) {
  if (trees.size() == 1) return std::move(trees[0]);
  if (trees.size() > 2 && !in_order) sort_in_space(trees);
  const std::size_t middle = trees.size() / 2;
  // Each level of the order counts for about as much progress.
  const double own_share = share / static_cast<double>(std::bit_width(trees.size() - 1));
  Tree a, b;
  job.fork(
      trees.size() > 3,
      [&] {
        a = merge_halves(trees.first(middle), in_order, operation, job, (share - own_share) / 2,
                         space);
      },
      [&] {
        b = merge_halves(trees.subspan(middle), in_order, operation, job, (share - own_share) / 2,
                         space);
      });
  return merge(a, b, operation, job, own_share, space);
}

Box bounds_of(std::span<const Tree> trees) {
  Box bounds = Box::nothing();
  for (const Tree& tree : trees) bounds.include(tree.node()->bounds);
  return bounds;
}

// Whether the boxes overlap by under a quarter along some axis.
bool lie_side_by_side(const Box& a, const Box& b) {
  const Point shared = a.clipped_to(b).size();
  for (int k = 0; k < 3; ++k) {
    if (4 * shared[k] < std::min(a.size()[k], b.size()[k])) return true;
  }
  return false;
}

Tree subtract_union(const Tree& stock, std::span<Tree> tools, Job& job, double share) {
  const double last_share = tools.size() > 1 ? 0.4 * share : share;
  Vector<Tree> owned(std::move_iterator(tools.begin()), std::move_iterator(tools.end()));
  const Tree all = merge_all(std::move(owned), Operation::unite(), job, share - last_share);
  return merge(stock, all, Operation::subtract(), job, last_share);
}

// A large pattern of tools is subtracted an area at a time. Each merge then fits the cache, and
// takes its scratch memory over from the last.
Tree subtract_by_areas(const Tree& stock, std::span<Tree> tools, Job& job, double share) {
  constexpr std::size_t fit_the_cache = 1 << 15;
  std::size_t faces = 0;
  for (const Tree& tool : tools) faces += tool.count();
  if (faces > fit_the_cache && tools.size() > 64) {
    sort_in_space(tools);
    const std::span first = tools.first(tools.size() / 2), second = tools.subspan(first.size());
    if (lie_side_by_side(bounds_of(first), bounds_of(second))) {
      return subtract_by_areas(subtract_by_areas(stock, first, job, share / 2), second, job,
                               share / 2);
    }
  }
  return subtract_union(stock, tools, job, share);
}

}  // namespace

Tree merge_all(Vector<Tree> trees, Operation operation, Job& job, double share, const Box& space) {
  bool constant = !operation(false, true);
  for (const Tree& tree : trees) {
    if (tree.is_cell()) constant = operation(constant, tree.complemented());
  }
  std::erase_if(trees, [](const Tree& tree) { return tree.is_cell(); });
  if (trees.empty() || operation(constant, false) == operation(constant, true)) {
    return Tree::cell(constant);
  }
  const bool in_order = trees.size() > 2 && std::ranges::any_of(trees, has_named_face);
  return merge_halves(trees, in_order, operation, job, share, space)
      .complemented_if(operation(constant, false));
}

Tree subtract_all(const Tree& stock, Vector<Tree> tools, Job& job) {
  if (stock == Tree::cell(false)) return stock;
  if (stock.winding() == 0) {
    std::erase_if(tools, [&](const Tree& tool) {
      return !tool.is_cell() && tool.winding() == 0 &&
             tool.node()->bounds.clipped_to(stock.node()->bounds).is_empty();
    });
  }
  const auto keeps_its_place = [](const Tree& tool) {
    return tool.is_cell() || has_named_face(tool);
  };
  const bool may_reorder = tools.size() > 2 && std::ranges::none_of(tools, keeps_its_place);
  return may_reorder ? subtract_by_areas(stock, tools, job, 1)
                     : subtract_union(stock, tools, job, 1);
}

}  // namespace cleave
