// Each node splits its items twice at the middle of their centres' range, into up to four children.
//
// Two things keep thin triangles from making a search quadratic. A node over a fan names its hub,
// so that it need not be searched for triangles with that vertex. And a node whose triangles' boxes
// pile up on each other gets a second box, turned to fit them. That box is in doubles, so it also
// tells apart triangles that are too small for floats.
#include "mesh/patch_tree.hpp"

namespace cleave {
namespace {

constexpr std::size_t most_leaves = 6;
constexpr std::uint32_t least_to_turn = 12;
constexpr float pile_worth_turning = 10;  // The triangles' box areas over the node's.

// Returns the size of the lower part, and divides `range` to match. Neither part has under a
// sixteenth of the items, which bounds the depth.
template <class Item>
std::size_t split(std::span<Item> items, Box& range, Box& upper_range) {
  const int axis = dominant_axis(range.size());
  double middle = range.centre()[axis];
  std::size_t count = 0;
  for (Item& item : items) {
    const bool is_lower = item.centre[axis] < middle;
    std::swap(item, items[count]);
    count += is_lower ? 1 : 0;
  }
  if (std::min(count, items.size() - count) <= items.size() / 16) {
    count = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), {},
                             [&](const Item& item) { return item.centre[axis]; });
    middle = items[count].centre[axis];
  }
  upper_range = range;
  range.high[axis] = upper_range.low[axis] = middle;
  return count;
}

}  // namespace

PatchTree::PatchTree(const Patches& patches, const ContactSearch& search)
    : search_(search),
      points_(search.faces().vertices.size()),
      positions_(points_.size()),
      valences_(points_.size(), 0),
      nodes_(2 * std::size_t{search.faces().size()}) {
  place_vertices();
  const Faces faces = local_faces();
  for (const Triangle& triangle : faces.triangles) {
    for (const std::uint32_t vertex : triangle) ++valences_[vertex];
  }

  // A tree of n items has at most 2n - 2 nodes below its root. The top tree's come first.
  const auto all = patches.all();
  Vector<Subtree> roots(all.size());
  Vector<Item> tops(all.size());
  Patches::for_runs(all, search.job(), [&](std::span<const Patches::Patch> run) {
    Vector<Item> items;
    const auto first = static_cast<std::uint32_t>(run.data() - all.data());
    auto next_node = static_cast<std::uint32_t>(2 * (all.size() + run[0].begin - first));
    for (std::uint32_t index = first; index < first + run.size(); ++index) {
      items.resize(all[index].end - all[index].begin);
      Box range = Box::nothing();
      for (std::size_t i = 0; i < items.size(); ++i) {
        const std::uint32_t face = patches.order()[all[index].begin + i];
        items[i] = {centroid_of(faces[face]), face};
        range.include(items[i].centre);
      }
      roots[index] = build(items, next_node, [&](std::uint32_t face) { return leaf(face); });
      roots[index].node.in_patch = 1;
      tops[index] = {range.centre(), index};
    }
  });
  std::uint32_t next_node = 0;
  root_ = build(tops, next_node, [&](std::uint32_t index) { return roots[index]; }).node;
}

void PatchTree::place_vertices() {
  const auto vertices = search_.faces().vertices;
  const Frame frame = Frame::of_part(search_.faces());
  const Box bounds = box_around(vertices);
  const Point centre = bounds.centre();
  const double scale = 0.25 / std::max({max_norm(bounds.low - centre),
                                        max_norm(bounds.high - centre), underflow_error});
  search_.job().for_chunks(vertices.size(), 1 << 15, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      points_[i] = frame(scaled(vertices[i] - centre, scale));
      positions_[i] = to_lanes(points_[i]);
    }
  });
}

inline PatchTree::Subtree PatchTree::leaf(std::uint32_t face) const {
  const auto [a, b, c] = search_.faces().triangles[face];
  const FloatBox box = FloatBox::around(positions_[a], positions_[b], positions_[c]);
  std::uint32_t hub = valences_[a] > valences_[b] ? a : b;
  hub = valences_[hub] > valences_[c] ? hub : c;
  return {{box, face, hub, 1, 0, search_.is_flagged(face), 0, 1}, box.half_area()};
}

template <class MakeLeaf>
PatchTree::Subtree PatchTree::build(std::span<Item> items, std::uint32_t& next_node,
                                    const MakeLeaf& make_leaf) {
  if (items.size() == 1) return make_leaf(items[0].index);
  std::array<std::span<Item>, most_leaves> parts;
  std::uint32_t count = 0;
  if (items.size() <= most_leaves) {
    for (Item& item : items) parts[count++] = {&item, 1};
  } else {
    search_.job().checkpoint();
    std::array<Box, 2> ranges = {Box::nothing()};
    for (const Item& item : items) ranges[0].include(item.centre);
    const std::size_t middle = split(items, ranges[0], ranges[1]);
    for (const int k : {0, 1}) {
      const std::span half = k == 0 ? items.first(middle) : items.subspan(middle);
      Box unused;
      const std::size_t quarter = half.size() > most_leaves ? split(half, ranges[k], unused) : 0;
      if (quarter > 0) parts[count++] = half.first(quarter);
      parts[count++] = half.subspan(quarter);
    }
  }

  const std::uint32_t first = std::exchange(next_node, next_node + count);
  FloatBox box = {};
  std::uint32_t hub = 0, faces = 0, flagged = 0;
  float areas = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Subtree child =
        parts[i].size() == 1 ? make_leaf(parts[i][0].index) : build(parts[i], next_node, make_leaf);
    nodes_[first + i] = child.node;
    if (i == 0) box = child.node.box;
    box.include(child.node.box);
    hub = i == 0 || hub == child.node.hub ? child.node.hub : no_index;
    faces += child.node.faces;
    flagged |= child.node.flagged;
    areas += child.areas;
  }
  Node node = {box, first, hub, faces, count, flagged, 0, 0};
  if (faces >= least_to_turn && areas > pile_worth_turning * box.half_area()) add_turned_box(node);
  return {node, areas};
}

void PatchTree::add_turned_box(Node& node) {
  const Node* typical = &node;
  while (!typical->is_leaf()) typical = &children(*typical)[typical->children / 2];
  TurnedBox box = {Frame::of_triangle(local_faces()[typical->first])};
  include_triangles(node, box);
  const std::lock_guard lock(mutex_);
  turned_boxes_.push_back(box);
  node.turned = static_cast<std::uint32_t>(turned_boxes_.size());
}

void PatchTree::include_triangles(const Node& node, TurnedBox& box) const {
  if (node.is_leaf()) return box.include(local_faces()[node.first]);
  for (const Node& child : children(node)) include_triangles(child, box);
}

TurnedBox PatchTree::turned_box(const Node& node) const {
  if (node.turned != 0) return turned_boxes_[node.turned - 1];
  if (!node.is_leaf()) return {{}, node.box.in_doubles()};
  const Corners corners = local_faces()[node.first];
  TurnedBox box = {Frame::of_triangle(corners)};
  box.include(corners);
  return box;
}

}  // namespace cleave
