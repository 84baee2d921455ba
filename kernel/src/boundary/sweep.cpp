#include "boundary/sweep.hpp"

namespace cleave {

bool Sweep::triangulate(std::span<const Face> fragments, Patch& patch) {
  patch_ = &patch;
  lines_ = nullptr;
  return sweep(fragments);
}

bool Sweep::trace(std::span<const Face> fragments, Patch& patch, Vector<Line>& lines) {
  patch_ = &patch;
  lines_ = &lines;
  return sweep(fragments);
}

// Positive if `vertex` is above the ray's line.
int Sweep::height(const Vertex& vertex, const Ray& ray) const {
  if (&vertex == ray.last || &vertex == ray.first) return 0;
  if (const int sign = turn_filtered(*ray.first, *ray.last, vertex, axis_); sign != 0) {
    return sign * sign_;
  }
  const bool exact = vertex.is_exact() && ray.first->is_exact() && ray.last->is_exact();
  if (!exact && lies_on(vertex, ray.line, axis_)) return 0;
  return turn_unfiltered(*ray.first, *ray.last, vertex, axis_) * sign_;
}

// Positive if `a` leaves the present vertex above `b`.
int Sweep::steepness(const Ray& a, const Ray& b) const {
  if (a.line == b.line) return 0;
  return a.starts_here ? height(*a.last, b) : -height(*a.first, b);
}

bool Sweep::sweep(std::span<const Face> fragments) {
  const Plane& plane = *fragments[0].fragment().polygon().support;
  axis_ = plane.dominant_axis();
  sign_ = plane.normal_sign(axis_) * fragments[0].orientation();
  // (u, v) is counter-clockwise from outside.
  const int u = sign_ > 0 ? next_axis(axis_) : last_axis(axis_),
            v = sign_ > 0 ? last_axis(axis_) : next_axis(axis_);
  const Entries order = events_.sorted(fragments, u, v, job_);
  active_.clear();
  links_.clear();
  for (std::size_t begin = 0; begin < order.size();) {
    job_.checkpoint();
    const std::size_t end = order[begin].event->rank;
    for (std::size_t i = begin; i < end; ++i) events_.fetch_ahead(i);
    if (!visit(order.subspan(begin, end - begin))) return false;
    begin = end;
  }
  return active_.empty();
}

// Mostly an edge ends at the vertex, and has not moved far in the list since it began. Otherwise
// this gives the middle of the list.
std::size_t Sweep::likely_edge(const SweepEvent& event) const {
  constexpr std::size_t most_drift = 8;
  if (event.hint != none && active_.size() > most_drift) {
    const std::size_t end = std::min(event.hint + most_drift, active_.size());
    for (std::size_t i = event.hint - std::min<std::size_t>(event.hint, most_drift); i < end; ++i) {
      if (active_[i].last == event.vertex) return i;
    }
  }
  return active_.size() / 2;
}

// Handles the vertex that `events` share. Returns false if the outline makes no sense.
bool Sweep::visit(Entries events) {
  const Vertex& vertex = *events[0].event->vertex;

  std::size_t begin = 0, end = active_.size();
  for (std::size_t middle = likely_edge(*events[0].event); begin < end;
       middle = (begin + end) / 2) {
    const int side = height(vertex, active_[middle]);
    if (side > 0) begin = middle + 1;
    if (side < 0) end = middle;
    if (side != 0) continue;
    std::size_t low = middle, high = middle + 1;
    while (low > begin && height(vertex, active_[low - 1]) == 0) --low;
    while (high < end && height(vertex, active_[high]) == 0) ++high;
    begin = low;
    end = high;
    break;
  }
  if (!gather_rays(events, begin, end)) return false;
  if (leaving_.size() == end - begin && leaving_.size() < 2) {
    if (leaving_.empty() || leaving_[0].start != none) return true;
  }

  const std::uint32_t index = patch_->add(vertex);
  for (const Ray& ray : std::span(active_).subspan(begin, end - begin)) {
    patch_->outline.push_back(ray.weight > 0 ? Edge{ray.start, index} : Edge{index, ray.start});
    if (lines_ != nullptr) lines_->push_back(ray.line);
  }
  if (lines_ == nullptr) advance_chains(index, begin, end);
  const auto at = [&](std::size_t i) { return active_.begin() + static_cast<std::ptrdiff_t>(i); };
  const std::size_t new_end = begin + leaving_.size();
  if (new_end < end) active_.erase(at(new_end), at(end));
  if (new_end > end) active_.insert(at(end), new_end - end, leaving_[0]);
  for (std::size_t i = begin; i < new_end; ++i) {
    active_[i] = leaving_[i - begin];
    active_[i].start = index;
    active_[i].starts_here = false;
  }
  return true;
}

// Sums the rays that leave the vertex, with the active edges [begin, end) that pass through it.
// Those that only pass through keep their `start`.
bool Sweep::gather_rays(Entries events, std::size_t begin, std::size_t end) {
  leaving_.assign(active_.data() + begin, active_.data() + end);
  // Edges that meet at the vertex would go on in the opposite order.
  std::ranges::reverse(leaving_);
  const auto add = [&](const SweepEvent& here, SweepEvent& there, Line line, int weight) {
    there.hint = static_cast<std::uint32_t>(begin);
    if (there.rank == here.rank) return;  // Ends of two definitions did not cancel.
    const bool starts = there.rank > here.rank;
    const Ray ray = {starts ? here.vertex : there.vertex,
                     starts ? there.vertex : here.vertex,
                     line,
                     weight,
                     starts,
                     none,
                     none,
                     none};
    auto place = std::ranges::find(leaving_, line, &Ray::line);
    if (place == leaving_.end()) {
      int above = 1;
      place = leaving_.begin();
      while (place != leaving_.end() && (above = steepness(ray, *place)) > 0) ++place;
      if (above != 0) return static_cast<void>(leaving_.insert(place, ray));
    }
    place->weight += weight;
    if (starts) place->last = ray.last;
    if (place->weight == 0 && place->start == none) leaving_.erase(place);
  };
  for (const SweepEvents::Entry& entry : events) {
    SweepEvent& event = *entry.event;
    add(event, event.before(), event.arriving, -1);
    add(event, event.after(), event.leaving, 1);
  }
  std::erase_if(leaving_, [](const Ray& ray) { return ray.weight == 0; });
  for (std::size_t i = 0; i < leaving_.size(); ++i) {
    if (leaving_[i].weight != ((begin + i) % 2 == 0 ? 1 : -1)) return false;
  }
  return (leaving_.size() + end - begin) % 2 == 0;
}

// Brings `vertex` into the chains around the active edges [begin, end), which end at it, and gives
// the leaving edges their links.
void Sweep::advance_chains(std::uint32_t vertex, std::size_t begin, std::size_t end) {
  const bool face_below = begin % 2 == 1;
  std::uint32_t below = none, above = none;  // The vertex's links in those two chains.
  if (begin == end && face_below) {
    // The vertex splits a chain at its latest link, which both halves then have.
    const std::uint32_t latest = active_[begin - 1].foremost;
    const Link link = links_[latest];
    const std::uint32_t twin = add_link(link.vertex, none, link.above);
    if (link.above == none) active_[end].link = twin;
    below = extend_top(latest, vertex);
    above = extend_bottom(twin, vertex);
  } else {
    if (face_below) below = extend_top(active_[begin].link, vertex);
    for (std::size_t i = begin + (face_below ? 1 : 0); i < end; i += 2) {
      above = extend_bottom(active_[i].link, vertex);
    }
  }
  if (face_below) active_[begin - 1].foremost = below;
  if (leaving_.empty() && face_below) {
    links_[below].above = links_[above].above;
    links_[links_[above].above].below = below;
  }
  for (std::size_t i = 0; i < leaving_.size(); ++i) {
    Ray& ray = leaving_[i];
    if (ray.weight < 0) {
      ray.link = i == 0 ? below : leaving_[i - 1].link;
    } else {
      ray.link = ray.foremost = i + 1 == leaving_.size() ? above : add_link(vertex, none, none);
    }
  }
}

std::uint32_t Sweep::add_link(std::uint32_t vertex, std::uint32_t below, std::uint32_t above) {
  const auto link = static_cast<std::uint32_t>(links_.size());
  links_.push_back({vertex, below, above});
  if (below != none) links_[below].above = link;
  if (above != none) links_[above].below = link;
  return link;
}

bool Sweep::add_if_convex(const Triangle& triangle) {
  const auto& vertices = patch_->vertices;
  const auto& [a, b, c] = triangle;
  if (turn(*vertices[a], *vertices[b], *vertices[c], axis_) != sign_) return false;
  patch_->triangles.push_back(triangle);
  return true;
}

std::uint32_t Sweep::extend_top(std::uint32_t top, std::uint32_t vertex) {
  while (links_[top].below != none &&
         add_if_convex({vertex, links_[top].vertex, links_[links_[top].below].vertex})) {
    top = links_[top].below;
  }
  return add_link(vertex, top, none);
}

std::uint32_t Sweep::extend_bottom(std::uint32_t bottom, std::uint32_t vertex) {
  while (links_[bottom].above != none &&
         add_if_convex({links_[links_[bottom].above].vertex, links_[bottom].vertex, vertex})) {
    bottom = links_[bottom].above;
  }
  return add_link(vertex, none, bottom);
}

}  // namespace cleave
