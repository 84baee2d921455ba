#include "query/query_tree.hpp"

#include "bsp/partition.hpp"
#include "bsp/wall_choice.hpp"
#include "bsp/winding.hpp"

namespace cleave {
namespace {

// The `classify` and `raycast` benchmarks chose these.
constexpr std::size_t longest_read = 40, shortest_divided = 32;
constexpr std::uint8_t visits_to_divide = 2;
constexpr double least_empty_part = 0.2;

// Faces that share a point cannot be told apart by walls, so give up on lists that stay long.
constexpr int most_stalls = 10;

// A wall that cuts off much of `cell` and none of `bounds`.
std::optional<Wall> wall_of_empty_space(const Box& cell, const Box& bounds) {
  const double margin = 0.00093 * max_norm(bounds.size());
  std::optional<Wall> best;
  double most = least_empty_part;
  for (int axis = 0; axis < 3; ++axis) {
    const double below = bounds.low[axis] - cell.low[axis];
    const double above = cell.high[axis] - bounds.high[axis], gap = std::max(below, above);
    const double part = gap == infinity ? 1 : gap / (cell.high[axis] - cell.low[axis]);
    const Wall wall = {axis,
                       below > above ? bounds.low[axis] - margin : bounds.high[axis] + margin};
    if (part <= most || gap <= 4 * margin || wall.value == bounds.low[axis] ||
        !wall.divides(cell)) {
      continue;
    }
    best = wall;
    most = part;
  }
  return best;
}

}  // namespace

bool covers(const Polygon& polygon, const Vertex& point) {
  const int axis = polygon.support->dominant_axis(), sign = polygon.support->normal_sign(axis);
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (turn(polygon[i], polygon[polygon.after(i)], point, axis) == -sign) return false;
  }
  return true;
}

void QueryTree::set(Slot& slot, Tree tree, const Box& cell, int depth, int stalls) const {
  tree = narrowed(std::move(tree), cell);
  if (tree.is_cell()) return slot.store(tree.winding() > 0 ? inside : outside);
  const std::lock_guard lock(storing_);
  Leaf& leaf = leaves_.emplace_back();
  leaf.is_long = tree.is_wall() || tree.count() > longest_read;
  leaf.tree = std::move(tree);
  leaf.cell = cell;
  leaf.depth = depth;
  leaf.stalls = stalls;
  slot.store(reinterpret_cast<std::uintptr_t>(&leaf) + leaf_tag, std::memory_order_relaxed);
}

std::uintptr_t QueryTree::visit(Slot& slot, Leaf& leaf) const {
  const std::uintptr_t own = reinterpret_cast<std::uintptr_t>(&leaf) + leaf_tag;
  if (leaf.is_last.load(std::memory_order_acquire)) return own;
  // A visit that a race loses only delays the division.
  const std::uint8_t visits = leaf.visits.load(std::memory_order_relaxed);
  if (!leaf.is_long && visits < visits_to_divide) {
    leaf.visits.store(visits + 1, std::memory_order_relaxed);
    return own;
  }
  const std::lock_guard lock(growing_[own / sizeof(Leaf) % growing_.size()]);
  if (slot.load(std::memory_order_relaxed) == own && !leaf.is_last) grow(slot, leaf);
  return slot.load(std::memory_order_acquire);
}

// The solid's own walls are always followed, and join_tidily() keeps them under deepest / 2.
void QueryTree::grow(Slot& slot, Leaf& leaf) const {
  const Node& node = *leaf.tree.node();
  const bool has_room = leaf.depth < deepest / 2;
  const std::optional<Wall> trim =
      has_room ? wall_of_empty_space(leaf.cell, node.bounds) : std::nullopt;
  std::optional<Wall> wall = trim;
  if (!wall && leaf.tree.is_wall()) wall = node.wall;
  if (!wall && has_room && node.count >= shortest_divided && leaf.stalls < most_stalls) {
    wall = choose_wall(node);
  }
  if (!wall || !wall->divides(leaf.cell))
    return leaf.is_last.store(true, std::memory_order_release);

  TreeHalves halves = partition(leaf.tree, leaf.cell, *wall);
  Fork& fork = [&]() -> Fork& {
    const std::lock_guard lock(storing_);
    return forks_.emplace_back();
  }();
  fork.wall = *wall;
  const auto add = [&](Slot& side, Tree half, const Box& cell) {
    const bool stalled = !trim && leaf.tree.is_pending() && 8 * half.count() > 7 * node.count;
    set(side, std::move(half), cell, leaf.depth + 1, leaf.stalls + (stalled ? 1 : 0));
  };
  add(fork.sides[0], std::move(halves.low), wall->below(leaf.cell));
  add(fork.sides[1], std::move(halves.high), wall->above(leaf.cell));
  slot.store(reinterpret_cast<std::uintptr_t>(&fork), std::memory_order_release);
  if (leaf.is_long) leaf.tree = {};
}

std::uintptr_t QueryTree::sift(Slot& slot, Leaf& leaf) const {
  const std::lock_guard lock(storing_);
  if (const std::uintptr_t bits = slot.load(); (bits & tags) == sieve_tag) return bits;
  std::size_t room = RaySieve::bytes_for(leaf.tree.count()) + alignof(RaySieve);
  void* place = sieves_.array<std::byte>(room);
  std::align(alignof(RaySieve), room - alignof(RaySieve), place, room);
  const auto bits = reinterpret_cast<std::uintptr_t>(::new (place) RaySieve(leaf.tree, &leaf));
  slot.store(bits + sieve_tag, std::memory_order_release);
  return bits + sieve_tag;
}

Location QueryTree::classify(const Point& point) const { return classify_from(root_, point); }

// Each step of a descent waits for the one before, so many points take their steps in turn.
void QueryTree::classify(std::span<const Vec3> points, Location* locations) const {
  constexpr std::size_t lanes = 128;
  std::array<Point, lanes> at;
  std::array<Slot*, lanes> slots;
  std::array<std::uint8_t, lanes> moving;
  for (std::size_t first = 0; first < points.size(); first += lanes) {
    const std::size_t size = std::min(lanes, points.size() - first);
    const std::uintptr_t top = enter(root_);
    std::array<std::uintptr_t, lanes> bits;
    for (std::size_t i = 0; i < size; ++i) {
      at[i] = to_point(points[first + i]);
      slots[i] = &root_;
      bits[i] = top;
      moving[i] = static_cast<std::uint8_t>(i);
    }
    for (std::size_t count = (top & tags) == 0 ? size : 0; count > 0;) {
      for (const std::uint8_t i : std::span(moving).first(std::exchange(count, 0))) {
        Fork& fork = fork_at(bits[i]);
        slots[i] = &fork.sides[at[i][fork.wall.axis] > fork.wall.value ? 1 : 0];
        bits[i] = slots[i]->load(std::memory_order_acquire);
        prefetch(bits[i]);
        moving[count] = i;
        count += (bits[i] & tags) == 0 ? 1 : 0;
      }
    }
    for (std::size_t i = 0; i < size; ++i) {
      locations[first + i] = (bits[i] & 1) != 0 ? static_cast<Location>(bits[i] >> 1)
                                                : classify_from(*slots[i], at[i]);
    }
  }
}

Location QueryTree::classify_from(Slot& start, const Point& point) const {
  std::uintptr_t bits = enter(start);
  while ((bits & tags) == 0) {
    Fork& fork = fork_at(bits);
    bits = enter(fork.sides[point[fork.wall.axis] > fork.wall.value ? 1 : 0]);
  }
  if ((bits & 1) != 0) return static_cast<Location>(bits >> 1);
  const Leaf& leaf =
      (bits & tags) == leaf_tag ? leaf_at(bits) : *static_cast<Leaf*>(sieve_at(bits).owner);
  const std::span<const Face> faces = leaf.tree.node()->faces();
  const Vertex vertex = Vertex::exact(point);
  std::array<Box, longest_read> boxes;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (!overlap(boxes[i % boxes.size()] = faces[i].box(), {point, point})) continue;
    const FacePolygon polygon(faces[i]);
    if (side(vertex, *polygon.support) == 0 && covers(polygon, vertex)) return Location::boundary;
  }
  const int winding =
      winding_at(leaf.tree, leaf.cell, vertex, {.full = leaf.is_long ? nullptr : boxes.data()});
  return winding > 0 ? Location::inside : Location::outside;
}

}  // namespace cleave
