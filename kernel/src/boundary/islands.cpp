// The range of each axis is cut into steps. The map from a coordinate to its step never falls, so
// boxes that meet share a step, however it rounds.
#include "boundary/islands.hpp"

#include "runtime/grouped.hpp"

namespace cleave {
namespace {

constexpr std::size_t most_steps = 1024;
constexpr int deepest = 8;

void divide(std::span<Face> fragments, int depth, Vector<std::span<const Face>>& islands,
            const Job& job) {
  if (fragments.size() < fewest_for_islands || depth == deepest) {
    islands.emplace_back(fragments);
    return;
  }
  job.checkpoint();
  // What lies outside the range of a sample falls in the outermost steps.
  Box range = Box::nothing();
  for (std::size_t i = 0; i < fragments.size(); i += 1 + fragments.size() / 256)
    range.include(fragments[i].fragment().box());
  const std::size_t steps = std::min(fragments.size(), most_steps);
  const auto last = static_cast<double>(steps - 1);
  Point scale;
  for (int k = 0; k < 3; ++k)
    scale[k] = std::min(last / (range.size()[k] + underflow_error), coordinate_limit);
  const auto step = [&](const Point& p, int k) {
    return static_cast<std::size_t>(std::clamp((p[k] - range.low[k]) * scale[k], 0.0, last));
  };

  // For each step, the last that a box which starts in it reaches, plus one.
  Triple<Vector<std::uint32_t>> reach;
  reach.fill(Vector<std::uint32_t>(steps, 0));
  for (std::size_t i = 0; i < fragments.size(); ++i) {
    fetch_fragment_ahead(fragments, i);
    const Box& box = fragments[i].fragment().box();
    for (int k = 0; k < 3; ++k) {
      std::uint32_t& end = reach[k][step(box.low, k)];
      end = std::max(end, static_cast<std::uint32_t>(step(box.high, k) + 1));
    }
  }
  // Each entry becomes the number of its step's island.
  Triple<std::uint32_t> counts = {};
  for (int k = 0; k < 3; ++k) {
    for (std::uint32_t at = 0, end = 0; at < steps; ++at) {
      counts[k] += at >= end && reach[k][at] != 0 ? 1 : 0;
      end = std::max(end, std::exchange(reach[k][at], counts[k] - 1));
    }
  }
  const auto axis = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
  if (counts[axis] == 1) {
    islands.emplace_back(fragments);
    return;
  }
  const Grouped<Face> parts(counts[axis], [&](const auto& add) {
    for (const Face face : fragments) add(reach[axis][step(face.fragment().box().low, axis)], face);
  });
  for (std::size_t part = 0; part < parts.size(); ++part) {
    std::ranges::copy(parts[part], fragments.begin());
    divide(fragments.first(parts[part].size()), depth + 1, islands, job);
    fragments = fragments.subspan(parts[part].size());
  }
}

}  // namespace

void find_islands(std::span<Face> fragments, Vector<std::span<const Face>>& islands,
                  const Job& job) {
  divide(fragments, 0, islands, job);
}

}  // namespace cleave
