#include "merge/verdicts.hpp"

namespace cleave {
namespace {

constexpr std::size_t planes_per_task = 128, pairs_per_task = 64;

// Waking another thread costs as much as this many cases or pairs.
constexpr std::size_t few_cases = 128;

void list_contested(const Plan& plan, Vector<const Plan*>& contested) {
  if (plan.is_contested()) contested.push_back(&plan);
  if (!plan.is_divided() || plan.contested_faces == 0) return;
  list_contested(*plan.low, contested);
  list_contested(*plan.high, contested);
}

bool is_sliver(const Fragment& fragment) {
  const Polygon polygon = fragment.polygon();
  Point normal = {};
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    normal = normal + cross(polygon[i - 1].at - polygon[0].at, polygon[i].at - polygon[0].at);
  }
  const double length = max_norm(fragment.box().size());
  return 100 * max_norm(normal) < length * length;
}

}  // namespace

Verdicts::Verdicts(const Plan& plan, const std::array<Tree, 2>& operands, Operation operation,
                   Job& job, double share) {
  Vector<const Plan*> contested;
  list_contested(plan, contested);
  gather(contested);
  share_fates(contested);
  find_planes(job);
  find_cuts(operation, job);
  judge_cases(plan, operands, operation, job, share);
  // Only regions are merged in a part of space, and their sides must stay rectangles.
  const bool reglues = plan.cell == Box::everything() && is_time_to_reglue(operands, operation);
  cuts_ = Vector<Cut>();
  if (reglues) reglue(contested, job);
}

bool Verdicts::is_small() const { return std::max(cases_.size(), pairs_.size()) <= few_cases; }

// Only a stock ages: an operand that is far larger than its tool. One merge in eight is enough
// against that. The sizes pick which, with no state to keep: a tree that ages keeps changing its
// size. Slivers on which the other operand stands go at once.
bool Verdicts::is_time_to_reglue(const std::array<Tree, 2>& operands, Operation operation) const {
  constexpr std::size_t stride = 16, fewest_slivers = 4;
  std::size_t slivers = 0;
  for (std::size_t i = 0; i < cuts_.size(); i += stride) {
    for (int operand = 0; operand < 2; ++operand) {
      const Layers layers = cuts_[i].layers[operand];
      const Face face = cases_[pairs_[i][operand]].face;
      const bool flush = layers == front_layer || layers == back_layer;
      slivers += flush && face.is_fragment() && is_sliver(face.fragment()) ? 1 : 0;
    }
  }
  const std::size_t first = operands[0].count(), second = operands[1].count();
  const bool commutes = operation(true, false) == operation(false, true);
  const bool ages = first > 2 * second || (commutes && second > 2 * first);
  const std::uint64_t sizes = mix_hash(mix_hash(first, second), cases_.size());
  return (ages && sizes >> 61 == 0) || slivers >= fewest_slivers + cuts_.size() / stride / 8;
}

void Verdicts::reglue(std::span<const Plan* const> contested, Job& job) {
  const auto is_old_fragment = [](const Case& own) { return own.face.is_fragment(); };
  if (std::ranges::none_of(cases_, is_old_fragment)) return;
  Vector<Face> fragments = new_faces();
  const std::size_t fresh = fragments.size();
  std::size_t most = 0;
  for (const Plan* cell : contested) most += cell->contested_faces;
  IndexTable seen(most);
  for (const Plan* cell : contested) {
    if (cell->contest.pairs.empty()) continue;
    for_each_fate(*cell, [&](int /*operand*/, Face face, Fate fate) {
      if (!face.is_fragment() || fate == Fate::dropped) return;
      const auto next = static_cast<std::uint32_t>(fragments.size());
      const auto same = [&](std::uint32_t other) { return fragments[other].same_as(face); };
      if (seen.intern(face.hash(), next, same) == next)
        fragments.push_back(face.flipped_if(fate == Fate::flipped));
    });
  }
  // New fragments are as few as they can be made.
  if (4 * (fragments.size() - fresh) > fresh) regluing_.emplace(std::move(fragments), job);
}

// Lists each undecided face and each pair once, however many cells they came up in.
void Verdicts::gather(std::span<const Plan* const> contested) {
  std::size_t most_cases = 0, most_pairs = 0;
  for (const Plan* cell : contested) {
    most_cases += cell->contested_faces;
    most_pairs += cell->contest.pairs.size();
  }
  table_.reset(most_cases);
  cases_.reserve(most_cases);
  pairs_.reserve(most_pairs);
  IndexTable pair_table(most_pairs);
  Vector<std::uint32_t> case_of;
  for (const Plan* cell : contested) {
    const Vector<Fate>& fates = cell->contest.fates;
    case_of.assign(fates.size(), IndexTable::absent);
    const auto enter = [&, second = cell->trees[0].count()](std::size_t i) {
      if (case_of[i] != IndexTable::absent) return case_of[i];
      const int operand = i < second ? 0 : 1;
      const Face face = cell->trees[operand].face(i < second ? i : i - second);
      const auto next = static_cast<std::uint32_t>(cases_.size());
      case_of[i] = table_.intern(face.hash(), next, matching(operand, face));
      if (case_of[i] == next) cases_.push_back({face, operand, false, false, fates[i]});
      const Layers cut = cell->merged != nullptr ? cell->merged->layers_cut(i) : no_layer;
      cases_[case_of[i]].paired |= cut != no_layer;
      cases_[case_of[i]].pierced |= cut == both_layers;
      return case_of[i];
    };
    for (std::size_t i = 0; i < fates.size(); ++i) {
      if (fates[i] == Fate::undecided) enter(i);
    }
    for (const auto& [i, j] : cell->contest.pairs) {
      const Pair pair = {enter(i), enter(j)};
      const auto next = static_cast<std::uint32_t>(pairs_.size());
      const auto same = [&](std::uint32_t other) { return pairs_[other] == pair; };
      if (pair_table.intern(mix_hash(mix_hash(0, pair[0]), pair[1]), next, same) != next) continue;
      pairs_.push_back(pair);
      cases_[pair[0]].paired = cases_[pair[1]].paired = true;
    }
  }
}

// A face that nothing cuts has one fate, so a cell that could not decide it may go by one that did.
void Verdicts::share_fates(std::span<const Plan* const> contested) {
  constexpr std::ptrdiff_t worth_a_pass = 64;
  const auto is_open = [](const Case& own) { return !own.paired && own.fate == Fate::undecided; };
  if (std::ranges::count_if(cases_, is_open) < worth_a_pass) return;
  for (const Plan* cell : contested) {
    const Fate* fates = cell->contest.fates.data();
    for (int operand = 0; operand < 2; fates += cell->trees[operand++].count()) {
      const Tree& tree = cell->trees[operand];
      for (std::size_t i = tree.node()->interior; i < tree.count(); ++i) {
        if (fates[i] == Fate::undecided) continue;
        const std::uint32_t index =
            table_.find(tree.face(i).hash(), matching(operand, tree.face(i)));
        if (index != IndexTable::absent && is_open(cases_[index])) cases_[index].fate = fates[i];
      }
    }
  }
}

void Verdicts::find_planes(Job& job) {
  planes_.resize((cases_.size() + planes_per_task - 1) / planes_per_task);
  job.for_chunks(cases_.size(), planes_per_task, [&](std::size_t begin, std::size_t end) {
    std::array<Case*, planes_per_task> whole;
    std::size_t count = 0;
    for (Case& own : std::span(cases_).subspan(begin, end - begin)) {
      if (own.paired && own.face.is_fragment()) own.plane = own.face.fragment().polygon().support;
      if (own.paired && !own.face.is_fragment()) whole[count++] = &own;
    }
    Vector<Ref<Plane>>& batches = planes_[begin / planes_per_task];
    batches.reserve(count / Plane::largest_batch + 1);
    for (std::size_t first = 0; first < count; first += Plane::largest_batch) {
      const std::size_t size = std::min(Plane::largest_batch, count - first);
      batches.push_back(Plane::make_batch(
          size, [&](std::size_t i) { return whole[first + i]->face.triangle_plane(); }));
      for (std::size_t i = 0; i < size; ++i) whole[first + i]->plane = batches.back().get() + i;
    }
  });
}

void Verdicts::find_cuts(Operation operation, Job& job) {
  cuts_.resize(pairs_.size());
  job.for_chunks(pairs_.size(), is_small() ? few_cases : pairs_per_task,
                 [&](std::size_t begin, std::size_t end) {
                   Arena scratch;
                   for (std::size_t i = begin; i < end; ++i) {
                     const Case &a = cases_[pairs_[i][0]], &b = cases_[pairs_[i][1]];
                     cuts_[i] =
                         cut_between(FacePolygon(a.face, a.plane), FacePolygon(b.face, b.plane),
                                     scratch, operation.deciding_layers(a.face.flipped()));
                   }
                 });
  pairs_of_ = Grouped<std::uint32_t>(cases_.size(), [&](const auto& add) {
    for (std::uint32_t i = 0; i < pairs_.size(); ++i) {
      for (const std::uint32_t own : pairs_[i]) add(own, i);
    }
  });
}

Vector<Face> Verdicts::new_faces() const {
  std::size_t count = 0;
  for (const NewFaces& part : new_faces_) count += part.faces().size();
  Vector<Face> faces;
  faces.reserve(count);
  for (const NewFaces& part : new_faces_) {
    faces.append_range(part.faces());
  }
  if (regluing_) {
    std::erase_if(faces, [&](Face face) { return regluing_->replaces(face); });
    faces.append_range(regluing_->new_faces());
  }
  return faces;
}

}  // namespace cleave
