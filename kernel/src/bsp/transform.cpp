#include "bsp/transform.hpp"

#include "bsp/plane_images.hpp"

namespace cleave {
namespace {

constexpr std::size_t fragments_per_task = 256, points_per_task = 1 << 13;

Ref<Source> image_of(const Source& source, const Placement& placement, bool mirrors, Job& job) {
  const std::span<const Point> points = *source.points();
  Vector<Point> images(points.size());
  std::atomic<bool> is_exact = true;
  job.for_chunks(points.size(), points_per_task, [&](std::size_t begin, std::size_t end) {
    if (is_exact && !place_exactly(placement, points.subspan(begin, end - begin), &images[begin]))
      is_exact = false;
  });
  const std::size_t count = source.triangles().size();
  Source* const placed =
      is_exact
          ? Source::create(std::make_shared<const Vector<Point>>(std::move(images)), count, nullptr)
          : Source::create(source.points(), count, &placement);
  for (const auto& [corners, index] : source.triangles()) placed->set_triangle(index, corners);
  placed->labels = source.labels;
  placed->labels.mirrored = source.labels.mirrored != mirrors;
  return Ref<Source>::adopt(placed);
}

void add_planes(const Polygon& polygon, PlaneImages& planes) {
  const auto add = [&](const Plane* plane) {
    if (plane != nullptr && plane != polygon.support) planes.add(*plane);
  };
  planes.add(*polygon.support);
  for (const auto& [vertex, line] : polygon.corners) {
    add(&line.plane());
    std::ranges::for_each(vertex->planes, add);
  }
}

// Makes the images of fragments, and keeps them alive.
class FragmentImages {
 public:
  FragmentImages(const Placement& map, const PlaneImages& planes, FragmentWriter& writer)
      : map_(map), planes_(planes), writer_(writer) {}

  const Fragment& image(const Fragment& fragment) {
    const Polygon polygon = fragment.polygon();
    if (polygon.support != support_) {
      support_ = polygon.support;
      known_ = {};
      arena_.reset();
      writer_.forget_vertices();
    }
    const std::span corners(arena_.array<Corner>(polygon.size()), polygon.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const auto [vertex, line] = polygon.corners[i];
      Known& known = known_[hash_of_address(vertex) >> 60];
      if (known.vertex != vertex) known = {vertex, arena_.copy(image(*vertex))};
      const Plane& plane = planes_[line.plane()];
      corners[i] = {known.image,
                    line.is_edge() ? Line::edge(plane, line.index()) : Line::cut(plane)};
    }
    return writer_.add({&planes_[*support_], corners});
  }

 private:
  struct Known {
    const Vertex *vertex, *image;
  };

  // A point that doubles held becomes the corner of a plane, which is made for it if need be.
  Vertex image(const Point& point) {
    for (int i = 0; i < 3 && support_->placement() == nullptr; ++i) {
      if (support_->points()[i] == point) return Vertex::corner(planes_[*support_], i);
    }
    if (const std::optional<Point> exact = map_.exact_image(point)) return Vertex::exact(*exact);
    std::array points = {point, point, point};
    for (int k = 0; k < 2; ++k) points[k + 1][k] += 1 + std::abs(point[k]);
    return Vertex::corner(*holders_.emplace_back(Ref<Plane>::make(points, &map_, PlaneId::none)),
                          0);
  }

  Vertex image(const Vertex& vertex) {
    const auto plane = [&](int i) -> const Plane& { return planes_[*vertex.planes[i]]; };
    const int index = static_cast<int>(vertex.index);
    switch (vertex.kind) {
      case Vertex::Kind::corner:
        return Vertex::corner(plane(0), index);
      case Vertex::Kind::edge_plane:
        return Vertex::crossing(planes_[*support_], Line::edge(plane(0), index), plane(1));
      case Vertex::Kind::three_planes:
        return Vertex::crossing(plane(0), Line::cut(plane(1)), plane(2));
      default:
        return image(vertex.at);
    }
  }

  const Placement& map_;
  const PlaneImages& planes_;
  FragmentWriter& writer_;
  const Plane* support_ = nullptr;
  std::array<Known, 16> known_ = {};  // Pieces of one face share vertices.
  Vector<Ref<Plane>> holders_;
  Arena arena_;
};

}  // namespace

Tree transformed_tree(const Tree& tree, const Placement& map, Job& job) {
  const bool mirrors = map.handedness() < 0;
  PlaneImages planes(map);
  std::unordered_map<const Source*, Ref<Source>> sources;
  const Source *last = nullptr, *last_image = nullptr;
  Vector<Face> faces, fragments;
  faces.reserve(tree.count());
  for_each_face(tree, [&](Face face) {
    job.checkpoint();
    if (face.is_fragment()) {
      add_planes(face.fragment().polygon(), planes);
      return fragments.push_back(face);
    }
    if (const Source& source = face.triangle().source(); &source != last) {
      Ref<Source>& image = sources[last = &source];
      if (!image) image = image_of(source, planes.after(source.placement()), mirrors, job);
      last_image = image.get();
    }
    faces.push_back(
        Face(last_image->triangles()[face.triangle().index]).flipped_if(face.flipped() != mirrors));
  });
  planes.make(job);

  const std::size_t first = faces.size();
  faces.resize(first + fragments.size());
  Vector<FragmentWriter> writers((fragments.size() + fragments_per_task - 1) / fragments_per_task);
  job.for_chunks(fragments.size(), fragments_per_task, [&](std::size_t begin, std::size_t end) {
    FragmentImages images(map, planes, writers[begin / fragments_per_task]);
    for (std::size_t i = begin; i < end; ++i)
      faces[first + i] =
          Face(images.image(fragments[i].fragment())).flipped_if(fragments[i].flipped() != mirrors);
  });
  return make_pending(faces, Box::everything(), tree.winding());
}

}  // namespace cleave
