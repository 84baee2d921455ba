#include "bsp/soup.hpp"

#include <cstring>

#include "geometry/orientation.hpp"

namespace cleave {

std::optional<Tree> tree_of(Vector<Point> vertices, std::span<const std::uint32_t> indices,
                            SourceLabels labels, Job& job) {
  constexpr std::size_t chunk = 2048, lead = 24;
  const std::size_t size = indices.size() / 3;
  Source* const source =
      Source::create(std::make_shared<const Vector<Point>>(std::move(vertices)), size, nullptr);
  const Ref<Source> owner = Ref<Source>::adopt(source);
  source->labels = std::move(labels);
  const std::span<const Point> points = *source->points();
  PendingList list(size);
  struct Part {
    Box bounds = Box::nothing();
    std::size_t count = 0;
  };
  Vector<Part> parts((size + chunk - 1) / chunk);
  std::atomic<bool> faulty = false;
  job.for_chunks(size, chunk, [&](std::size_t begin, std::size_t end) {
    Part part;
    Face* const faces = list.data() + begin;
    for (std::size_t i = begin; i < end; ++i) {
      for (const std::uint32_t coming : indices.subspan(3 * std::min(i + lead, size - 1), 3))
        __builtin_prefetch(points.data() + std::min<std::size_t>(coming, points.size()));
      const std::uint32_t a = indices[3 * i], b = indices[3 * i + 1], c = indices[3 * i + 2];
      if (std::max(std::max(a, b), c) >= points.size()) return faulty.store(true);
      source->set_triangle(static_cast<std::uint32_t>(i), {a, b, c});
      const Point &p = points[a], &q = points[b], &r = points[c];
      if (!orient2d_filtered(p, q, r, 2) || std::isnan(p[2] + q[2] + r[2])) {
        if (!in_range(p) || !in_range(q) || !in_range(r)) return faulty.store(true);
        if (collinear(p, q, r)) continue;
      }
      faces[part.count++] = Face(source->triangles()[i]);
      Box box = {p, p};
      box.include(q);
      box.include(r);
      part.bounds.include(box);
    }
    parts[begin / chunk] = part;
  });
  Part all;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (all.count != i * chunk)
      std::memmove(list.data() + all.count, list.data() + i * chunk, parts[i].count * sizeof(Face));
    all.bounds.include(parts[i].bounds);
    all.count += parts[i].count;
  }
  if (faulty || (all.count > 0 && !(in_range(all.bounds.low) && in_range(all.bounds.high))))
    return std::nullopt;
  return std::move(list).finish({all.count, all.count, 0, all.bounds, source});
}

}  // namespace cleave
