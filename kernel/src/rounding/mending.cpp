// The rounded mesh is imported again. If all of it is boundary, it is clean. If a few faces cross,
// another rounding may do. Otherwise two steps take turns until it is clean:
//
//   collapse  removes what is too thin near each break: skins and cracks, then slivers;
//   resolve   takes the exact solid that the surface winds round, and rounds its new vertices.
//
// This is iterated snap rounding, as in Valque and Lazard (2025). They snap to a far coarser grid,
// which parts sheets by chance. We may move points only a few spacings, so we cancel such sheets.
// Resolving alone would cut them into ever more wedges, each as thin as before.
#include "rounding/mending.hpp"

#include "boundary/extract.hpp"
#include "cleave/error.hpp"
#include "mesh/fans.hpp"
#include "rounding/grid.hpp"
#include "rounding/reimport.hpp"
#include "rounding/reround.hpp"
#include "rounding/skins.hpp"
#include "rounding/snap.hpp"

namespace cleave {
namespace {

// Each attempt starts afresh, and nearly always the first succeeds. The short reaches are for
// floats that would lose too much otherwise. docs/guarantees.md lists them.
struct Attempt {
  double spacings;
  bool uniform;  // Whether those are the solid's widest, even near the origin.
};
// clang-format off
constexpr std::array<Attempt, 10> attempts = {{
    {2, false}, {4, true},  {1, false}, {0.5, false}, {3, true},
    {8, true},  {16, true}, {32, true}, {64, true},   {128, true}}};
// clang-format on

constexpr int most_rounds = 20;
constexpr double most_spacings = 1024;

class Cleaner {
 public:
  Cleaner(const Mesh& boundary, Losses& losses, ExportReport& report, Job& job)
      : boundary_(boundary),
        precision_(losses.precision()),
        report_(report),
        job_(job),
        losses_(losses) {}

  Mesh run(Snapped start, bool is_exact) && {
    const std::span<Descendant> steps = start.descendants;
    const State first = imported(nullptr, rounded(to_public_mesh(start.faces()), steps), steps);
    if (first.is_clean()) {
      report_.rounds = first.descendants.size() != steps.size() ? 1 : 0;
      return finish(first);
    }
    // Exact faces cross only where several sheets meet in a line, and need just be parted there.
    if (is_exact) {
      const State parted = resolved(first);
      if (parted.is_clean()) return finish(parted);
    }
    const Point place = first.import.faces()[first.broken.empty() ? 0 : first.broken[0]][0];
    report_.place = to_vec3(place);
    // Doubles keep a skin if they can. In floats it would only burden the next step of a chain.
    if (precision_ == Precision::float64 && !first.resolved) {
      const State other = rerounded(first, first.broken);
      if (other.is_clean()) return finish(other);
    }
    std::optional<Error> loss;
    for (const Attempt& attempt : attempts) {
      try {
        const std::optional<State> clean = mended(rerounded(first, at_risk(first)), attempt);
        if (clean) return finish(*clean);
      } catch (const Error& error) {
        if (error.code() != ErrorCode::beyond_precision) throw;
        if (!loss) loss = error;
      }
    }
    if (loss) throw Error(*loss);
    losses_.refuse("rounding keeps making it cross itself", place);
  }

 private:
  struct State {
    Reimport import;
    Vector<Descendant> descendants = {};  // From each triangle to the boundary.
    std::size_t snapped_vertices = 0;
    Vector<std::uint32_t> broken = {};
    std::optional<Reimport::Resolved> resolved = {};  // Known only if no two triangles cross.

    [[nodiscard]] bool is_clean() const { return resolved && resolved->clean; }

    // The start of the next step, whose moves add to those so far.
    [[nodiscard]] Snapped unchanged() const {
      Snapped mesh(import.faces());
      for (Descendant& own : mesh.descendants) own.move = descendants[own.face].move;
      return mesh;
    }
  };

  // The broken triangles of bodies that floats must keep, and that an earlier attempt lost.
  [[nodiscard]] Vector<std::uint32_t> at_risk(const State& state) const {
    Vector<std::uint32_t> faces = state.broken;
    std::erase_if(faces,
                  [&](std::uint32_t i) { return !losses_.missed(state.descendants[i].face); });
    return faces;
  }

  // The state with fewer of these faces crossing, if they are few. Each call searches another way.
  State rerounded(const State& state, std::span<const std::uint32_t> faces) {
    constexpr std::size_t most_faces = 64;
    if (faces.empty() || faces.size() > most_faces) return state;
    Snapped moved = state.unchanged();
    reround(moved, faces, precision_, ++searches_, job_);
    if (moved.changes == 0) return state;
    ++report_.rounds;
    return after(state, moved);
  }

  std::optional<State> mended(State state, const Attempt& attempt) {
    constexpr double little_tangle = 2000;
    const double most_tangle = 2 * state.import.tangle() + little_tangle;
    const Reach reach = {precision_, attempt.spacings,
                         attempt.uniform ? attempt.spacings * losses_.spacing() : 0};
    const auto too_far = [&](const Descendant& descendant) {
      return descendant.move > most_spacings * losses_.spacing();
    };
    // Collapsing is the cheaper step, so it goes on while it mends a good part of what is broken.
    bool collapses = true;
    for (int round = 0; round < most_rounds && !state.is_clean(); ++round) {
      ++report_.rounds;
      const std::size_t broken = state.broken.size();
      const Snapped snapped = collapses ? collapsed(state, reach) : Snapped(Faces{});
      if (snapped.changes > 0) {
        state = after(state, snapped);
        collapses = 4 * state.broken.size() < 3 * broken;
      } else if (state.import.tangle() <= most_tangle) {
        // Besides mending, this keeps the other two steps from undoing each other for ever.
        state = rerounded(state, state.broken);
        if (!state.is_clean()) state = resolved(state);
        collapses = true;
      } else {
        break;
      }
      if (std::ranges::any_of(state.descendants, too_far)) return std::nullopt;
    }
    return state.is_clean() ? std::optional(std::move(state)) : std::nullopt;
  }

  Snapped collapsed(const State& state, const Reach& reach) {
    Vector<FaceOrigin> kinds;
    if (!boundary_.origins.empty()) {
      for (const auto& [face, move] : state.descendants) kinds.push_back(boundary_.origins[face]);
    }
    Snapped mesh = state.unchanged();
    const Vector<std::uint32_t> suspects = cancel_skins(mesh, state.broken, kinds, reach, job_);
    snap(mesh, suspects, reach, job_);
    return mesh;
  }

  // `steps` lead from the triangles of `mesh` to those of `before`, or else to the boundary's.
  // Their moves are those of all steps so far.
  State imported(const State* before, const Mesh& mesh, std::span<const Descendant> steps) {
    const auto known_clear = [&](std::uint32_t face, const Corners& corners) {
      return before != nullptr && before->import.is_clear(steps[face].face, corners);
    };
    State state = {Reimport(mesh, job_, known_clear)};
    if (before != nullptr) state.snapped_vertices = before->snapped_vertices;
    state.broken = state.import.crossing_faces(job_);
    if (state.broken.empty()) {
      state.resolved = state.import.resolve(job_);
      state.broken = state.resolved->broken;
    }
    state.descendants.reserve(state.import.faces().size());
    for (const std::uint32_t face : state.import.surface.origins) {
      const auto [parent, move] = steps[face];
      state.descendants.push_back(
          {before != nullptr ? before->descendants[parent].face : parent, move});
    }
    return state;
  }

  [[nodiscard]] Mesh rounded(Mesh mesh, std::span<Descendant> steps) const {
    if (precision_ == Precision::float32) {
      for (Vec3& v : mesh.vertices) v = to_vec3(nearest_in(precision_, to_point(v)));
    }

    for (Descendant& step : steps) step.move += losses_.rounding_move();
    return mesh;
  }

  State after(const State& before, const Snapped& snapped) {
    State state = imported(&before, to_public_mesh(snapped.faces()), snapped.descendants);
    state.snapped_vertices += snapped.changes;
    return state;
  }

  State resolved(const State& before) {
    const Tree solid = before.resolved ? before.resolved->solid : before.import.resolve(job_).solid;
    Mesh mesh = std::move(Boundary(solid, true, job_, 0).mesh);
    Vector<Descendant> steps;
    for (const FaceOrigin& origin : std::exchange(mesh.origins, {}))
      steps.push_back({origin.face, before.descendants[origin.face].move});
    return imported(&before, rounded(std::move(mesh), steps), steps);
  }

  Mesh finish(const State& state) {
    Mesh mesh = to_public_mesh(state.import.faces());
    if (report_.rounds > 0) {
      losses_.check_volume(mesh);
      report_.lost_shells = losses_.count_lost_shells(state.descendants);
    }
    report_.snapped_vertices = state.snapped_vertices;
    for (const auto& [face, move] : state.descendants) {
      report_.largest_move = std::max(report_.largest_move, move);
      if (!boundary_.origins.empty()) mesh.origins.push_back(boundary_.origins[face]);
    }
    Fans(state.import.faces(), state.import.surface.rings, job_).separate(mesh, 0, 0);
    return mesh;
  }

  const Mesh& boundary_;
  Precision precision_;
  ExportReport& report_;
  Job& job_;
  Losses& losses_;
  std::uint64_t searches_ = 0;
};

}  // namespace

Mesh mended_mesh(const Mesh& boundary, Snapped start, bool is_exact, Losses& losses,
                 ExportReport& report, Job& job) {
  return Cleaner(boundary, losses, report, job).run(std::move(start), is_exact);
}

}  // namespace cleave
