#include "bsp/plane_tree.hpp"

#include "bsp/splitters.hpp"

namespace cleave {
namespace {

// Sorts a node's parts by its plane.
class PartSorter {
 public:
  PartSorter(const Box* cell, Arena& arena) : cell_(cell), arena_(arena) {}

  Vector<FacePart> front, back, on;

  void sort(std::span<const FacePart> parts, const Plane& plane) {
    for (Vector<FacePart>* list : {&front, &back, &on}) list->clear();
    for (const FacePart& part : parts) {
      if (coplanar(*part.polygon.support, plane)) {
        on.push_back(part);
        continue;
      }
      scratch_.reset();
      const Sides sides(part.polygon, plane, scratch_);
      if (!sides.straddles()) {
        (sides.front > 0 ? front : back).push_back(part);
        continue;
      }
      const Halves halves = split(part.polygon, plane, sides, arena_);
      if (matters(halves.front)) front.push_back({halves.front, part.id, part.flipped});
      if (matters(halves.back)) back.push_back({halves.back, part.id, part.flipped});
    }
  }

  // A divider labels no cell, so it needs parts on both sides; and fewer, for the build to end.
  [[nodiscard]] bool divided(std::size_t count) const {
    return !front.empty() && !back.empty() && front.size() < count && back.size() < count;
  }

 private:
  [[nodiscard]] bool matters(const Polygon& half) const {
    return cell_ == nullptr || meets(half, half.box(), *cell_);
  }

  const Box* cell_;
  Arena& arena_;
  Arena scratch_;
};

}  // namespace

Polygon PlaneForest::triangle_of(const Plane& plane) {
  return (::new (arena_.array<PlaneTriangle>(1)) PlaneTriangle(plane))->polygon();
}

FacePart PlaneForest::part_of(Face face, std::uint32_t id) {
  const Plane& plane = keep(face.plane());
  return {face.is_fragment() ? face.fragment().polygon() : triangle_of(plane), id, face.flipped()};
}

// `parts` is a stack that holds the list of each task, with the next task's on top.
PlaneTree PlaneForest::build_below(const Lineage* top, Vector<FacePart> parts,
                                   const BuildRules& rules, Job& job) {
  constexpr std::size_t worth_a_task = 1024;
  struct Task {
    std::size_t begin;
    const Lineage* lineage;
    PlaneTree* slot;
  };
  PlaneTree root;
  Vector<Task> tasks;
  if (!parts.empty()) tasks.push_back({0, top, &root});
  PartSorter sorter(rules.cell, arena_);
  while (!tasks.empty()) {
    job.checkpoint();
    const auto [begin, lineage, slot] = tasks.back();
    tasks.pop_back();
    const std::span<const FacePart> own = std::span(parts).subspan(begin);
    SplitChoice choice = choose_splitter(own, lineage, rules);
    const Plane* plane = nullptr;
    if (choice.divider) {
      plane = &keep(std::move(choice.divider));
      sorter.sort(own, *plane);
    }
    if (plane == nullptr || !sorter.divided(own.size())) {
      plane = choice.part->polygon.support;
      sorter.sort(own, *plane);
    }
    auto* const kept = arena_.array<FacePart>(sorter.on.size());
    std::ranges::copy(sorter.on, kept);
    const bool flipped = choice.part->flipped;
    PlaneNode* const node = arena_.copy(
        PlaneNode{plane, {nullptr, flipped}, {nullptr, !flipped}, {kept, sorter.on.size()}});
    *slot = {node, false};

    const std::size_t count = own.size();
    const int stalls = lineage != nullptr ? lineage->stalls : 0;
    parts.resize(begin);
    const auto lineage_of = [&, lineage = lineage](bool in_front) {
      const std::size_t size = (in_front ? sorter.front : sorter.back).size();
      return arena_.copy(Lineage{plane, in_front, lineage, 8 * size > 7 * count ? stalls + 1 : 0});
    };
    // Only sides that both shrink fast are built by recursion, which bounds its depth.
    if (std::min(sorter.front.size(), sorter.back.size()) > worth_a_task &&
        8 * std::max(sorter.front.size(), sorter.back.size()) < 7 * count) {
      const Lineage *front = lineage_of(true), *back = lineage_of(false);
      PlaneForest& helper = *helpers_.emplace_back(std::make_unique<PlaneForest>());
      if (parts.empty()) parts = Vector<FacePart>();
      job.fork(
          true, [&] { node->back = build_below(back, std::move(sorter.back), rules, job); },
          [&] { node->front = helper.build_below(front, std::move(sorter.front), rules, job); });
      std::ranges::move(helper.planes_, std::back_inserter(planes_));
      continue;
    }
    for (const bool in_front : {true, false}) {
      const Vector<FacePart>& list = in_front ? sorter.front : sorter.back;
      if (list.empty()) continue;
      tasks.push_back({parts.size(), lineage_of(in_front), in_front ? &node->front : &node->back});
      parts.append_range(list);
    }
  }
  return root;
}

}  // namespace cleave
