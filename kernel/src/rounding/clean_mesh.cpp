// Iterated snap rounding, after Valque and Lazard (2025). The rounded mesh is imported again. If
// all of it is boundary, it is clean. If not, these steps take turns until it is:
//
//   snap      makes corners and edges coincide that are too near each other;
//   part      moves sheets apart that are too near each other;
//   resolve   takes the exact solid that the surface winds round, and rounds its new vertices.
//
// The paper snaps to a coarse grid. We fall back on that, but the first two steps move points far
// less and mend most breaks without a new vertex.
#include "rounding/clean_mesh.hpp"

#include "cleave/error.hpp"
#include "mesh/fans.hpp"
#include "rounding/band.hpp"
#include "rounding/grid.hpp"
#include "rounding/losses.hpp"
#include "rounding/part_sheets.hpp"
#include "rounding/reimport.hpp"
#include "rounding/snap.hpp"
#include "rounding/thin_out.hpp"

namespace cleave {
namespace {

// Each attempt starts afresh. Whether one converges is partly luck, so several gentle ones come
// before those that move points far. docs/guarantees.md lists them.
struct Attempt {
  double reach, grid;  // In spacings; see SnapOptions.
  bool parts_sheets;
  std::size_t
      growth;  // It is given up once breaks have multiplied by this, or their tangle by its square.
};
// clang-format off
constexpr std::array<Attempt, 16> attempts = {{
    {2, 0, false, 1},   {4, 0, true, 1},   {4, 0, false, 1},   {2, 0, true, 1},
    {1, 0, true, 1},    {1, 0, false, 1},  {0.5, 0, true, 1},  {0.5, 0, false, 1},
    {0.5, 2, false, 1}, {1, 2, false, 1},  {0.5, 4, false, 1}, {1, 4, false, 1},
    {0.5, 8, false, 2}, {1, 16, false, 2}, {1, 64, false, 4},  {1, 512, false, 16}}};
// clang-format on

constexpr int most_rounds = 20;
constexpr double most_spacings = 1024;

class Cleaner {
 public:
  Cleaner(Mesh boundary, Precision precision, ExportReport& report, Job& job)
      : boundary_(std::move(boundary)),
        precision_(precision),
        report_(report),
        job_(job),
        losses_(boundary_, precision, job) {}

  // `start` is the boundary, perhaps thinned out.
  Mesh run(Snapped start) && {
    const std::span<Descendant> steps = start.descendants;
    const State first = imported(nullptr, rounded(to_public_mesh(start.faces()), steps), steps);
    if (first.import.clean) {
      report_.rounds = first.descendants.size() != steps.size() ? 1 : 0;
      return finish(first);
    }
    const Point place = first.import.faces()[first.breaks() == 0 ? 0 : first.import.broken[0]][0];
    report_.place = to_vec3(place);
    std::optional<Error> loss;
    for (const Attempt& attempt : attempts) {
      constexpr double little_tangle = 2000;
      most_tangle_ = (2 * first.import.tangle + little_tangle) *
                     static_cast<double>(attempt.growth * attempt.growth);
      try {
        if (const std::optional<State> clean = mended(first, attempt)) return finish(*clean);
      } catch (const Reimport::TooTangled&) {
        continue;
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
    Vector<Descendant> descendants;  // From each triangle to the boundary.
    std::size_t snapped_vertices;

    [[nodiscard]] std::size_t breaks() const { return import.broken.size(); }
  };

  std::optional<State> mended(State state, const Attempt& attempt) {
    constexpr std::size_t few_breaks = 64;
    constexpr int most_partings = 3, most_stalls = 4;
    std::size_t fewest = SIZE_MAX;
    int stalls = 0;
    const bool shakes = &attempt == attempts.data() && precision_ == Precision::float64;
    const std::size_t most_breaks = attempt.growth * state.breaks() + few_breaks;
    for (int round = 0; round < most_rounds && state.breaks() <= most_breaks; ++round) {
      stalls = state.breaks() < fewest ? 0 : stalls + 1;
      fewest = std::min(fewest, state.breaks());
      if (stalls > most_stalls) break;
      ++report_.rounds;
      const Snapped snapped = snap(state.import.faces(), state.import.broken,
                                   {precision_, attempt.reach, attempt.grid}, job_);
      if (snapped.changes > 0) state = after(state, snapped);
      // Sheets that have come to lie on each other should cancel, not be parted again.
      if (round == 0 && (attempt.parts_sheets || shakes) && !state.import.clean) {
        if (State closed = resolved(state); closed.import.clean) state = std::move(closed);
      }
      for (int i = 0; i < most_partings && attempt.parts_sheets && state.breaks() > 0; ++i) {
        const Snapped parted = part_sheets(state.import, precision_, job_);
        if (parted.changes == 0) break;
        State next = after(state, parted);
        if (next.breaks() >= state.breaks()) break;
        state = std::move(next);
      }
      if (round == 0 && shakes) shake_if_that_mends(state);
      if (!state.import.clean) state = resolved(state);
      const auto too_far = [&](const Descendant& descendant) {
        return descendant.move > most_spacings * losses_.spacing();
      };
      if (std::ranges::any_of(state.descendants, too_far)) break;
      if (state.import.clean) return state;
    }
    return std::nullopt;
  }

  // Resolving would take part of a skin away, so a lone break gets a few other roundings first.
  void shake_if_that_mends(State& state) {
    constexpr std::size_t lone_break = 24;
    const std::size_t most_shakes = 6 * std::max<std::size_t>(state.breaks(), 6);
    for (std::size_t seed = 0; seed < most_shakes; ++seed) {
      if (state.breaks() == 0 || state.breaks() > lone_break) return;
      State next = after(state, shake(state.import, precision_, seed));
      if (next.breaks() < state.breaks()) state = std::move(next);
    }
  }

  // `steps` lead from the triangles of `mesh` to those of `before`, or else to the boundary's.
  State imported(const State* before, const Mesh& mesh, std::span<const Descendant> steps) {
    if (before == nullptr) losses_.check_volume(mesh);
    const auto known_clear = [&](std::uint32_t face, const Corners& corners) {
      return before != nullptr && before->import.is_clear(steps[face].face, corners);
    };
    State state = {Reimport(mesh, job_, known_clear, most_tangle_),
                   {},
                   before != nullptr ? before->snapped_vertices : 0};
    state.descendants.reserve(state.import.faces().size());
    for (const std::uint32_t face : state.import.surface.origins) {
      const Descendant step = steps[face];
      const Descendant earlier =
          before != nullptr ? before->descendants[step.face] : Descendant{step.face, 0};
      state.descendants.push_back({earlier.face, earlier.move + step.move});
    }
    return state;
  }

  [[nodiscard]] Mesh rounded(Mesh mesh, std::span<Descendant> steps) const {
    if (precision_ == Precision::float32) {
      for (Vec3& v : mesh.vertices) v = to_vec3(nearest_in(precision_, to_point(v)));
    }
    // The exact point was rounded to a double before it became a float.
    for (Descendant& step : steps) step.move += (0.5 + 0x1p-29) * losses_.spacing();
    return mesh;
  }

  State after(const State& before, const Snapped& snapped) {
    State state = imported(&before, to_public_mesh(snapped.faces()), snapped.descendants);
    state.snapped_vertices += snapped.changes;
    return state;
  }

  State resolved(const State& before) {
    Mesh mesh = std::move(Boundary(before.import.solid, true, job_, 0).mesh);
    Vector<Descendant> steps;
    for (const FaceOrigin& origin : std::exchange(mesh.origins, {}))
      steps.push_back({origin.face, 0});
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

  const Mesh boundary_;
  Precision precision_;
  ExportReport& report_;
  Job& job_;
  Losses losses_;
  double most_tangle_ = infinity;
};

}  // namespace

Mesh clean_mesh(const Tree& tree, const ExportOptions& options, Job& job, double share) {
  Boundary boundary(tree, options.origins, job, 0.7 * share);
  ExportReport report;
  Mesh mesh;
  if (boundary.mesh.triangles.empty()) {
    // Nothing to round.
  } else if (options.precision == Precision::float64 && finish_if_clean(boundary, tree, job)) {
    report.largest_move = 0.5 * spacing_at(tree.node()->bounds, options.precision);
    mesh = std::move(boundary.mesh);
  } else {
    // Far from the origin, real detail may be only a few spacings wide.
    const Box& bounds = tree.node()->bounds;
    const double spacing = std::min(spacing_at(bounds, options.precision),
                                    2 * spacing_at(max_norm(bounds.size()), options.precision));
    const bool thins =
        options.precision == Precision::float32 && !options.origins && !boundary.whole.any_placed();
    Snapped start = thin_out(boundary, thins ? 2 * spacing : 0, job);
    mesh = Cleaner(std::move(boundary.mesh), options.precision, report, job).run(std::move(start));
  }
  job.advance(0.3 * share);
  if (options.report != nullptr) *options.report = report;
  return mesh;
}

}  // namespace cleave
