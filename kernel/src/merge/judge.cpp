// The fate of each case: its face is cut into pieces that no cutter meets, and each piece is
// labelled.
#include "bsp/winding.hpp"
#include "merge/verdicts.hpp"

namespace cleave {
namespace {

constexpr std::size_t cutters_per_task = 256;

}  // namespace

// Decides cases one after another, reusing its scratch memory.
class Verdicts::Judge {
 public:
  Judge(const Verdicts& verdicts, const Plan& plan, const std::array<Tree, 2>& operands,
        Operation operation, Job& job)
      : verdicts_(verdicts),
        plan_(plan),
        operands_(operands),
        operation_(operation),
        job_(job),
        tree_(job) {
    cutters_.reserve(16);
    pieces_.reserve(16);
  }

  Fate decide(std::size_t index, NewFaces& new_faces) {
    const Case& own = verdicts_.cases_[index];
    const FacePolygon polygon(own.face, own.plane);
    gather_cutters(index);
    if (cutters_.empty()) return fate_of(own, {polygon, {Label::unknown, Label::unknown}});
    const bool pierced = std::ranges::any_of(cutters_, [](const Cutter& cutter) {
      return cutter.jumps[0] != 0 && cutter.jumps[1] != 0;
    });
    if (cutters_.size() <= cutters_per_task)
      return new_faces.replace(own.face, fated_pieces(own, polygon, cutters_), pierced);
    NewFaces parts;
    const Fate fate = decide_part(own, {polygon, cutters_}, parts);
    if (fate != Fate::undecided && !pierced) return fate;
    new_faces.take(parts);
    return Fate::dropped;
  }

  Fate decide_by_full_tree(std::size_t index, NewFaces& new_faces) {
    const Case& own = verdicts_.cases_[index];
    const FacePolygon polygon(own.face, own.plane);
    arena_.reset();
    pieces_.clear();
    descend(own, polygon, plan_);
    return new_faces.replace(own.face, pieces_, own.pierced);
  }

 private:
  std::span<const FatedPiece> fated_pieces(const Case& own, const Polygon& polygon,
                                           std::span<const Cutter> cutters) {
    const std::span<const Piece> pieces = tree_.cut(polygon, cutters);
    pieces_.clear();
    pieces_.reserve(pieces.size());
    for (const Piece& piece : pieces) pieces_.push_back({piece.polygon, fate_of(own, piece)});
    return pieces_;
  }

  // Threads share a face that has many cutters. This adds the pieces of one part that survive, and
  // returns their common_fate().
  Fate decide_part(const Case& own, const FaceTree::Half& part, NewFaces& new_faces) {
    const auto halves = part.cutters.size() > cutters_per_task
                            ? tree_.bisect(part.polygon, part.cutters)
                            : std::nullopt;
    if (!halves) {
      new_faces.add(own.face, fated_pieces(own, part.polygon, part.cutters));
      return common_fate(pieces_);
    }
    const auto decide_half = [&](int half, NewFaces& faces) {
      return std::make_unique<Judge>(verdicts_, plan_, operands_, operation_, job_)
          ->decide_part(own, (*halves)[half], faces);
    };
    NewFaces later;
    std::array<Fate, 2> fates;
    job_.fork(
        true, [&] { fates[0] = decide_half(0, new_faces); },
        [&] { fates[1] = decide_half(1, later); });
    new_faces.take(later);
    return fates[0] == fates[1] ? fates[0] : Fate::undecided;
  }

  [[nodiscard]] Fate fate_on_layers(const Case& own, bool front, bool back) const {
    return own.face.flipped() ? operation_.fate(own.operand, back, front)
                              : operation_.fate(own.operand, front, back);
  }

  // The fate that `labels` give whatever the unknown ones are, or Fate::undecided.
  [[nodiscard]] Fate certain_fate(const Case& own, std::array<Label, 2> labels) const {
    const auto least = [&](int layer) { return labels[layer] == Label::inside; };
    const auto most = [&](int layer) { return labels[layer] != Label::outside; };
    const Fate fate = fate_on_layers(own, least(0), least(1));
    if (labels[0] != Label::unknown && labels[1] != Label::unknown) return fate;
    const bool certain = fate == fate_on_layers(own, least(0), most(1)) &&
                         fate == fate_on_layers(own, most(0), least(1)) &&
                         fate == fate_on_layers(own, most(0), most(1));
    return certain ? fate : Fate::undecided;
  }

  void gather_cutters(std::size_t index) {
    cutters_.clear();
    cutters_.reserve(verdicts_.pairs_of_[index].size());
    const Case& own = verdicts_.cases_[index];
    for (const std::uint32_t pair : verdicts_.pairs_of_[index]) {
      const Cut& cut = verdicts_.cuts_[pair];
      const Layers layers = cut.layers[own.operand];
      if (layers == no_layer) continue;
      const Case& other = verdicts_.cases_[verdicts_.pairs_[pair][1 - own.operand]];
      const auto jump = [&](Layers layer) {
        return static_cast<std::int8_t>((layers & layer) != 0 ? other.face.orientation() : 0);
      };
      cutters_.push_back(
          {other.plane, {cut.ends.data(), &cut.ends[1]}, {jump(front_layer), jump(back_layer)}});
    }
  }

  // A piece that its cutters left without a label is the same all over, so any inner point serves.
  [[nodiscard]] Fate fate_of(const Case& own, const Piece& piece) const {
    if (const Fate fate = certain_fate(own, piece.labels); fate != Fate::undecided) return fate;
    const Tree& other = operands_[1 - own.operand];
    for (const Corner& corner : piece.polygon.corners) {
      if (!corner.vertex->box().clipped_to(other.node()->bounds).is_empty()) continue;
      const bool inside = other.winding() > 0;
      return fate_on_layers(own, inside, inside);
    }
    for (std::uint32_t attempt = 0;; ++attempt) {
      const Vertex point = piece.polygon.inner_point(attempt);
      const Plan& place = plan_.locate(point);
      const auto windings = windings_beside(
          place.trees[1 - own.operand], place.cell, point, *piece.polygon.support,
          [](Face /*coincident*/) {},
          place.contest.boxes_from(own.operand == 0 ? place.trees[0].count() : 0));
      if (windings) return fate_on_layers(own, windings->front > 0, windings->back > 0);
    }
  }

  // Sends a part of a face down the merged tree: through the walls, then through face planes.
  void descend(const Case& own, const Polygon& part, const Plan& plan) {
    if (plan.is_divided()) {
      const std::size_t first = pieces_.size();
      const Halves halves = split(part, *plan.wall_plane, arena_);
      if (!halves.front.empty()) descend(own, halves.front, *plan.high);
      if (!halves.back.empty()) descend(own, halves.back, *plan.low);
      if (halves.front.empty() && halves.back.empty()) descend(own, part, *plan.low);
      rejoin_halves(part, first, pieces_);
    } else if (plan.is_contested()) {
      const Tree& tree = plan.trees[own.operand];
      std::size_t place = 0;
      while (place < tree.count() && !tree.face(place).same_as(own.face)) ++place;
      // Only a mesh that was wrongly said to be valid has faces that their cells do not list.
      const bool listed = place < tree.count();
      const std::size_t index = place + (own.operand == 0 ? 0 : plan.trees[0].count());
      if (listed && plan.merged != nullptr && plan.merged->layers_cut(index) != no_layer) {
        return plan.merged->classify(part, own.operand, own.face.flipped(), arena_, pieces_);
      }
      const Fate fate = listed ? plan.contest.fates[index] : Fate::undecided;
      const Piece piece = {part, {Label::unknown, Label::unknown}};
      pieces_.push_back({part, fate != Fate::undecided ? fate : fate_of(own, piece)});
    } else {
      const bool inside = plan.trees[1 - own.operand].winding() > 0;
      pieces_.push_back({part, fate_on_layers(own, inside, inside)});
    }
  }

  const Verdicts& verdicts_;
  const Plan& plan_;
  const std::array<Tree, 2>& operands_;
  Operation operation_;
  Job& job_;
  FaceTree tree_;
  Arena arena_;
  Vector<Cutter> cutters_;
  Vector<FatedPiece> pieces_;
};

void Verdicts::judge_cases(const Plan& plan, const std::array<Tree, 2>& operands,
                           Operation operation, Job& job, double share) {
  const bool full_tree = job.context().full_tree;
  // One face of a plate may have thousands of cutters, so tasks are measured in those.
  const std::size_t load_per_task =
      is_small() ? SIZE_MAX : std::clamp<std::size_t>(pairs_.size() / 8, 64, 256);
  Vector<std::size_t> starts;
  for (std::size_t i = 0, load = load_per_task; i < cases_.size();
       load += 1 + pairs_of_[i++].size()) {
    if (load < load_per_task) continue;
    starts.push_back(i);
    load = 0;
  }
  new_faces_ = Vector<NewFaces>(starts.size());
  starts.push_back(cases_.size());
  job.for_chunks(new_faces_.size(), 1, [&](std::size_t task, std::size_t /*end*/) {
    Judge judge(*this, plan, operands, operation, job);
    NewFaces& faces = new_faces_[task];
    for (std::size_t i = starts[task]; i < starts[task + 1]; ++i) {
      if (cases_[i].fate != Fate::undecided) continue;  // Some cell has decided it.
      job.checkpoint();
      cases_[i].fate = full_tree && cases_[i].paired ? judge.decide_by_full_tree(i, faces)
                                                     : judge.decide(i, faces);
    }
    job.advance(share / static_cast<double>(new_faces_.size()));
  });
  if (cases_.empty()) job.advance(share);
}

}  // namespace cleave
