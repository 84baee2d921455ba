#include "boundary/sweep_events.hpp"

#include "boundary/small_outline.hpp"
#include "runtime/sort.hpp"

namespace cleave {
namespace {

constexpr std::size_t fragments_per_task = 1024;

void list_corners(Face face, Vector<SweepEvent>& events) {
  const std::span<const Corner> corners = face.fragment().polygon().corners;
  const auto size = static_cast<std::int32_t>(corners.size());
  for (std::int32_t before = size - 1, i = 0; i < size; before = i++) {
    SweepEvent event = {corners[i].vertex, corners[before].line,  corners[i].line,
                        before - i,        i + 1 < size ? 1 : -i, 0,
                        UINT32_MAX};
    if (face.flipped()) {
      std::swap(event.to_before, event.to_after);
      std::swap(event.arriving, event.leaving);
    }
    events.push_back(event);
  }
}

}  // namespace

// Sorts by estimates, and then exactly within each run whose estimates overlap.
std::span<const SweepEvents::Entry> SweepEvents::sorted(std::span<const Face> fragments, int u,
                                                        int v, Job& job) {
  u_ = u;
  v_ = v;
  parts_.resize((fragments.size() + fragments_per_task - 1) / fragments_per_task);
  job.for_chunks(fragments.size(), fragments_per_task, [&](std::size_t begin, std::size_t end) {
    list(fragments.subspan(begin, end - begin), parts_[begin / fragments_per_task]);
  });
  std::size_t count = 0;
  for (const Part& part : parts_) count += part.entries.size();
  std::swap(order_, parts_[0].entries);
  order_.reserve(count);
  for (Part& part : std::span(parts_).subspan(1)) {
    order_.append_range(part.entries);
    part.entries = Vector<Entry>();
  }
  sort_in_parts(std::span(order_), [](const Entry& entry) { return entry.least; }, job);
  for (std::size_t begin = 0, end = 0; begin < count; begin = end) {
    job.checkpoint();
    double most = order_[begin].most;
    for (; end < count && order_[end].least <= most; ++end) {
      most = std::max(most, order_[end].most);
      if (end + 2 * lead >= count) continue;
      __builtin_prefetch(&order_[end + 2 * lead].event->vertex);
      __builtin_prefetch(&order_[end + 2 * lead].event->rank);
      const Entry* const near = &order_[end + lead];
      if (near[0].least <= near[-1].most || near[1].least <= near[0].most)
        fetch(near->event->vertex);
    }
    rank_run(begin, end);
  }
  return order_;
}

// Neighbouring fragments mostly come together, so that a few at a time cancel most edges.
void SweepEvents::list(std::span<const Face> fragments, Part& part) const {
  Vector<SweepEvent>& events = part.events;
  events.clear();
  events.reserve(3 * fragments.size());
  while (!fragments.empty()) {
    for (std::size_t i = 0; i < 20; ++i) fetch_fragment_ahead(fragments, i + 4, true);
    SmallOutline outline(fragments);
    int own = 0;
    for (const auto& [start, line, previous, next] : outline.sides()) {
      events.push_back(
          {start, outline.sides()[previous].line, line, previous - own, next - own, 0, UINT32_MAX});
      ++own;
    }
    if (outline.taken() == 0) list_corners(fragments[0], events);
    fragments = fragments.subspan(std::max<std::size_t>(outline.taken(), 1));
  }
  part.entries.resize(events.size());
  for (std::size_t i = 0; i < events.size(); ++i) {
    const auto [value, error] = slanted(*events[i].vertex, u_, v_);
    part.entries[i] = {value - error, value + error, &events[i]};
  }
}

// Equal points all take the simplest of their definitions.
void SweepEvents::rank_run(std::size_t begin, std::size_t end) {
  const auto vertex = [&](std::size_t place) -> const Vertex& {
    return *order_[place].event->vertex;
  };
  // Nearly every run is one point, which takes one comparison a corner to find out.
  const auto end_of_point = [&](std::size_t first) {
    std::size_t last = first + 1;
    while (last < end && compare_slanted(vertex(last - 1), vertex(last), u_, v_) == 0) ++last;
    return last;
  };
  std::size_t next = end_of_point(begin);
  if (next < end) {
    std::sort(order_.data() + begin, order_.data() + end, [&](const Entry& a, const Entry& b) {
      return compare_slanted(*a.event->vertex, *b.event->vertex, u_, v_) < 0;
    });
    next = end_of_point(begin);
  }
  for (; begin < end; begin = next, next = next < end ? end_of_point(next) : end) {
    const Vertex* best = &vertex(begin);
    for (std::size_t i = begin + 1; i < next; ++i) {
      if (vertex(i).kind < best->kind) best = &vertex(i);
    }
    for (std::size_t i = begin; i < next; ++i) {
      order_[i].event->vertex = best;
      order_[i].event->rank = static_cast<std::uint32_t>(next);
    }
  }
}

}  // namespace cleave
