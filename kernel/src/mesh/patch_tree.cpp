// A box is taken as a point of six coordinates, and each node splits its items at the mean of the
// one in which they differ most. That parts long triangles from short ones, as centres would not.
//
// Two things keep thin triangles from making a search quadratic. A node over a fan names its hub,
// so that it need not be searched for triangles with that vertex. And a node whose triangles' boxes
// pile up on each other gets a second box, turned to fit them. That box is in doubles, so it also
// tells apart triangles that are too small for floats.
#include "mesh/patch_tree.hpp"

namespace cleave {
namespace {

using Item = PatchTree::Item;

constexpr std::uint32_t least_to_turn = 24;
constexpr float pile_worth_turning = 20;  // The triangles' box areas over the node's.

struct Threshold {
  Lanes FloatBox::* corner;
  int axis;
  float value;

  [[nodiscard]] float key(const Item& item) const { return (item.box.*corner)[axis]; }
};

Threshold mean_of_widest(std::span<const Item> items) {
  constexpr std::size_t most_samples = 12;
  const std::size_t stride = 1 + items.size() / most_samples;
  const FloatBox origin = items[0].box;
  FloatBox sum = {}, squares = {};
  float count = 1;
  for (std::size_t i = stride; i < items.size(); i += stride, ++count) {
    const Lanes low = items[i].box.low - origin.low, high = items[i].box.high - origin.high;
    sum = {sum.low + low, sum.high + high};
    squares = {squares.low + low * low, squares.high + high * high};
  }
  const Lanes low = squares.low * count - sum.low * sum.low,
              high = squares.high * count - sum.high * sum.high;
  const Lanes spread = greater(low, high);
  const int flat = spread[1] > spread[0] ? 1 : 0, axis = spread[2] > spread[flat] ? 2 : flat;
  const auto corner = low[axis] > high[axis] ? &FloatBox::low : &FloatBox::high;
  return {corner, axis, (origin.*corner)[axis] + (sum.*corner)[axis] / count};
}

// Returns the size of the lower part. Neither part has under a sixteenth of the items, which bounds
// the depth.
std::size_t split(std::span<Item> items) {
  const Threshold threshold = mean_of_widest(items);
  std::size_t count = 0;
  for (Item& item : items) {
    const bool is_lower = threshold.key(item) < threshold.value;
    std::swap(item, items[count]);
    count += is_lower ? 1 : 0;
  }
  if (std::min(count, items.size() - count) > items.size() / 16) return count;
  std::nth_element(
      items.data(), &items[items.size() / 2], items.data() + items.size(),
      [&](const Item& a, const Item& b) { return threshold.key(a) < threshold.key(b); });
  return items.size() / 2;
}

}  // namespace

PatchTree::PatchTree(const Patches& patches, const ContactSearch& search)
    : search_(search),
      points_(search.faces().vertices.size()),
      positions_(points_.size()),
      valences_(points_.size(), 0),
      items_(search.faces().size() + leaf_size),
      nodes_(2 * std::size_t{search.faces().size()}) {
  const std::span<const Triangle> triangles = search.faces().triangles;
  place_vertices();
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t vertex : triangle) ++valences_[vertex];
  }
  std::fill_n(&items_[triangles.size()], leaf_size, Item{});

  // A tree of n items has at most 2n - 2 nodes below its root. The top tree's come first.
  const auto all = patches.all();
  Vector<Subtree> roots(all.size());
  Vector<Item> tops(all.size());
  Patches::for_runs(all, search.job(), [&](std::span<const Patches::Patch> run) {
    const auto first = static_cast<std::uint32_t>(run.data() - all.data());
    auto next_node = static_cast<std::uint32_t>(2 * (all.size() + run[0].begin - first));
    for (std::uint32_t index = first; index < first + run.size(); ++index) {
      const Patches::Patch& patch = all[index];
      for (std::uint32_t at = patch.begin; at < patch.end; ++at) {
        const std::uint32_t face = patches.face_at(at);
        items_[at] = {FloatBox::around(corners(triangles[face])), triangles[face], face,
                      search.is_flagged(face) ? 1U : 0U};
      }
      roots[index] = build({&items_[patch.begin], patch.end - patch.begin}, leaf_size, next_node,
                           [&](std::span<const Item> items) { return leaf(items); });
      roots[index].node.proven = patch.proven;
      tops[index] = {roots[index].node.box, {}, index, 0};
    }
  });
  std::uint32_t next_node = 0;
  root_ = build(tops, 1, next_node, [&](std::span<const Item> top) {
            return roots[top[0].index];
          }).node;
}

void PatchTree::place_vertices() {
  const auto vertices = search_.faces().vertices;
  const Frame frame = Frame::of_part(search_.faces());
  const Box bounds = box_around(vertices);
  const Point centre = bounds.centre();
  const double scale = 0.25 / std::max({max_norm(bounds.low - centre),
                                        max_norm(bounds.high - centre), underflow_error});
  error_ = 2 * scale * search_.error();
  search_.job().for_chunks(vertices.size(), 1 << 15, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      points_[i] = frame(scaled(vertices[i] - centre, scale));
      positions_[i] = to_lanes(points_[i]);
    }
  });
}

PatchTree::Subtree PatchTree::leaf(std::span<const Item> items) const {
  const auto [a, b, c] = items[0].corners;
  std::uint32_t hub = valences_[a] > valences_[b] ? a : b;
  hub = valences_[hub] > valences_[c] ? hub : c;
  FloatBox box = items[0].box;
  std::uint32_t flagged = 0, spokes = 0;
  float areas = 0;
  for (const Item& item : items) {
    box.include(item.box);
    areas += item.box.half_area();
    flagged |= item.flagged;
    spokes += has_corner(item.corners, hub) ? 1 : 0;
  }
  const auto first = static_cast<std::uint32_t>(items.data() - items_.data());
  const auto faces = static_cast<std::uint32_t>(items.size());
  return {{box, first, spokes == faces ? hub : no_index, faces, 1, flagged, 0, 0}, areas};
}

template <class MakeLeaf>
PatchTree::Subtree PatchTree::build(std::span<Item> items, std::size_t largest_leaf,
                                    std::uint32_t& next_node, const MakeLeaf& make_leaf) {
  constexpr std::size_t worth_a_task = 256;
  if (items.size() <= largest_leaf) return make_leaf(items);
  search_.job().checkpoint();
  const std::size_t middle = split(items);
  const std::uint32_t first = std::exchange(next_node, next_node + 2);
  // Tasks cannot tell each other how many nodes they take.
  const bool forks = std::min(middle, items.size() - middle) > worth_a_task;
  std::uint32_t own_nodes = next_node;
  if (forks) next_node += static_cast<std::uint32_t>(2 * middle - 2);
  Subtree low, high;
  search_.job().fork(
      forks,
      [&] {
        low = build(items.first(middle), largest_leaf, forks ? own_nodes : next_node, make_leaf);
      },
      [&] { high = build(items.subspan(middle), largest_leaf, next_node, make_leaf); });
  return join(low, high, first);
}

PatchTree::Subtree PatchTree::join(const Subtree& low, const Subtree& high, std::uint32_t first) {
  const Node &a = nodes_[first] = low.node, &b = nodes_[first + 1] = high.node;
  const std::uint32_t faces = a.faces + b.faces, flagged = a.flagged | b.flagged;
  Subtree both = {{a.box, first, a.hub == b.hub ? a.hub : no_index, faces, 0, flagged, 0, 0},
                  low.areas + high.areas};
  both.node.box.include(b.box);
  if (faces >= least_to_turn && both.areas > pile_worth_turning * both.node.box.half_area()) {
    add_turned_box(both.node);
  }
  return both;
}

TurnedBox PatchTree::widened(TurnedBox box) const {
  const Point margin = {error_, error_, error_};
  box.box = {box.box.low - margin, box.box.high + margin};
  return box;
}

void PatchTree::add_turned_box(Node& node) {
  const Node* typical = &children(node)[0];
  while (typical->is_leaf == 0) typical = &children(*typical)[1];
  TurnedBox box = {Frame::of_triangle(local(items(*typical)[0]))};
  include_triangles(node, box);
  const std::lock_guard lock(mutex_);
  turned_boxes_.push_back(widened(box));
  node.turned = static_cast<std::uint32_t>(turned_boxes_.size());
}

void PatchTree::include_triangles(const Node& node, TurnedBox& box) const {
  if (node.is_leaf != 0) {
    for (const Item& item : items(node)) box.include(local(item));
  } else {
    for (const Node& child : children(node)) include_triangles(child, box);
  }
}

TurnedBox PatchTree::turned_box(const Node& node) const {
  return node.turned != 0 ? turned_boxes_[node.turned - 1] : TurnedBox{{}, node.box.in_doubles()};
}

TurnedBox PatchTree::turned_box(const Item& item) const {
  TurnedBox box = {Frame::of_triangle(local(item))};
  box.include(local(item));
  return widened(box);
}

}  // namespace cleave
