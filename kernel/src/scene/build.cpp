// From solids, triangles, polygons and segments to the public trees.
#include <numeric>
#include <random>

#include "bsp/soup.hpp"
#include "cleave/error.hpp"
#include "cleave/polygon.hpp"
#include "cleave/segment_tree.hpp"
#include "geometry/orientation.hpp"
#include "scene/tree_data.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

[[noreturn]] void refuse_item(const char* kind, std::size_t index, const char* fault) {
  throw Error(ErrorCode::invalid_mesh, kind + (' ' + std::to_string(index)) + fault);
}

Point checked_point(const Vec3& p, const char* kind, std::size_t index) {
  if (!in_range(to_point(p))) {
    refuse_item(kind, index, " has a coordinate that is NaN or beyond 1e300");
  }
  return to_point(p);
}

std::uint32_t as_index(std::size_t count) {
  if (count < UINT32_MAX) return static_cast<std::uint32_t>(count);
  throw Error(ErrorCode::limit_exceeded, "a BSP tree holds under 2^32 nodes and faces");
}

// Left turns all round are not enough: a pentagram has them too.
bool is_flat_and_convex(std::span<const Point> p) {
  if (p.size() < 3 || collinear(p[0], p[1], p[2])) return false;
  int axis = 0;
  while (orient2d(p[0], p[1], p[2], axis) == 0) ++axis;
  const int sense = orient2d(p[0], p[1], p[2], axis);
  for (std::size_t i = 2; i < p.size(); ++i) {
    if (orient3d(p[0], p[1], p[2], p[i]) != 0 || orient2d(p[0], p[1], p[i], axis) != sense ||
        orient2d(p[0], p[i - 1], p[i], axis) != sense ||
        orient2d(p[i - 1], p[i], p[(i + 1) % p.size()], axis) != sense) {
      return false;
    }
  }
  return true;
}

}  // namespace

class SceneBuilder {
 public:
  // `fill` adds the polygons.
  static BspTree run(const TreeOptions& options, const Context& context,
                     FunctionRef<void(SceneBuilder&)> fill) {
    auto data = std::make_shared<BspTree::Data>();
    Job::run(context, [&](Job& job) {
      SceneBuilder builder(job, *data);
      fill(builder);
      const PlaneTree root = builder.build(options);
      job.advance(0.8);
      builder.write_faces(builder.write_nodes(root));
      data->planes = std::move(builder.forest_).take_planes();
      job.advance(0.2);
    });
    return BspTree(std::move(data));
  }

  int dimensions = 3;
  bool bounds_a_solid = false;
  bool inside_if_empty = false;

  void add_solid(const Solid& solid, std::size_t source) {
    for_each_face(borrowed_.emplace_back(SolidAccess::tree(solid, &job_)),
                  [&](Face face) { add(forest_.part_of(face, 0), source, face.origin()); });
  }

  void add_triangle(const std::array<Point, 3>& corners, std::size_t source) {
    if (collinear(corners[0], corners[1], corners[2])) return;
    add({forest_.triangle_of(plane_through(corners)), 0, false}, source);
  }

  void add_polygon(std::span<const Vec3> polygon, std::size_t source) {
    Vector<Point> p;
    for (const Vec3& corner : polygon) p.push_back(checked_point(corner, "polygon", source));
    const std::size_t size = p.size();
    if (!is_flat_and_convex(p)) {
      Vector<std::uint32_t> outline(size);
      std::ranges::iota(outline, 0);
      std::vector<Triangle> triangles;
      triangulate_polygon(polygon, outline, triangles);
      for (const auto& [a, b, c] : triangles) add_triangle({p[a], p[b], p[c]}, source);
      return;
    }
    // An edge is named by a triangle that has it.
    auto* const corners = forest_.arena().array<Corner>(size);
    for (std::size_t i = 0; i < size; ++i) {
      corners[i] = {forest_.arena().copy(Vertex::exact(p[i])),
                    Line::edge(plane_through({p[i], p[(i + 1) % size], p[(i + 2) % size]}), 0)};
    }
    add({{&corners[0].line.plane(), {corners, size}}, 0, false}, source);
  }

 private:
  SceneBuilder(Job& job, BspTree::Data& data) : job_(job), data_(data) {}

  const Plane& plane_through(const std::array<Point, 3>& points) {
    return forest_.keep(Ref<Plane>::make(points, nullptr, new_plane_ids(1)));
  }

  void add(FacePart part, std::size_t source, const FaceOrigin& origin = {}) {
    job_.checkpoint();
    part.id = as_index(parts_.size());
    parts_.push_back(part);
    labels_.push_back({as_index(source), origin, {}});
    data_.bounds.include(part.polygon.box());
  }

  PlaneTree build(const TreeOptions& options) {
    if (parts_.empty()) return {nullptr, inside_if_empty};
    BuildRules rules = {.dimensions = dimensions};
    if (options.splitter == Splitter::input_order) rules.rule = SplitRule::first;
    if (options.splitter == Splitter::random) {
      rules.rule = SplitRule::free_or_first;
      std::mt19937_64 random(options.seed);  // std::shuffle differs between libraries.
      for (std::size_t i = parts_.size(); i > 1; --i)
        std::swap(parts_[i - 1], parts_[random() % i]);
    }
    return forest_.build(std::move(parts_), rules, job_);
  }

  // Returns the parts on the nodes, in the order of their entries.
  Vector<FacePart> write_nodes(PlaneTree root) {
    Vector<FacePart> parts;
    Vector<std::pair<PlaneTree, std::uint32_t>> tasks = {{root, 0}};
    // Most scenes have under two nodes for each polygon, and room that is not used costs nothing.
    parts.reserve(2 * labels_.size());
    data_.entries.reserve(4 * labels_.size() + 1);
    data_.entries.push_back({});
    while (!tasks.empty()) {
      job_.checkpoint();
      const auto [tree, index] = tasks.back();
      tasks.pop_back();
      BspTree::Data::Entry& entry = data_.entries[index];
      entry.inside = bounds_a_solid && tree.is_cell() && tree.complemented;
      if (tree.is_cell()) continue;
      entry.plane = tree.node->plane;
      const PlaneEstimate& plane = entry.plane->estimate();
      entry.normal = scaled(plane.normal, 1 / std::sqrt(dot(plane.normal, plane.normal)));
      entry.offset = dot(entry.normal, plane.origin.at);
      entry.first_face = as_index(parts.size());
      entry.face_count = as_index(tree.node->parts.size());
      parts.append_range(tree.node->parts);
      std::ranges::sort(std::span(parts).subspan(entry.first_face), {}, &FacePart::id);
      const std::uint32_t front = entry.front = as_index(data_.entries.size() + 1) - 1;
      data_.entries.resize(data_.entries.size() + 2, {nullptr, {}, 0, index, 0, 0, 0, false});
      tasks.emplace_back(tree.back(), front + 1);
      tasks.emplace_back(tree.front(), front);
    }
    return parts;
  }

  void write_faces(std::span<const FacePart> parts) {
    Vector<std::size_t> starts = {0};
    for (const FacePart& part : parts) starts.push_back(starts.back() + part.polygon.size());
    data_.corners.resize(starts.back());
    data_.faces.resize(parts.size());
    job_.for_chunks(parts.size(), 512, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        const Polygon& polygon = parts[i].polygon;
        const std::span corners = std::span(data_.corners).subspan(starts[i], polygon.size());
        for (std::size_t k = 0; k < corners.size(); ++k) corners[k] = to_vec3(polygon[k].rounded());
        if (parts[i].flipped) std::ranges::reverse(corners);
        data_.faces[i] = labels_[parts[i].id];
        data_.faces[i].corners = corners;
      }
    });
  }

  Job& job_;
  BspTree::Data& data_;
  Vector<Tree> borrowed_;
  PlaneForest forest_;
  Vector<FacePart> parts_;
  Vector<TreeFace> labels_;  // By FacePart::id.
};

BspTree BspTree::from_solid(const Solid& solid, const TreeOptions& options,
                            const Context& context) {
  return SceneBuilder::run(options, context, [&](SceneBuilder& scene) {
    scene.bounds_a_solid = true;
    scene.inside_if_empty = !solid.is_empty();
    scene.add_solid(solid, 0);
  });
}

BspTree BspTree::from_solids(std::span<const Solid> solids, const TreeOptions& options,
                             const Context& context) {
  return SceneBuilder::run(options, context, [&](SceneBuilder& scene) {
    for (std::size_t i = 0; i < solids.size(); ++i) scene.add_solid(solids[i], i);
  });
}

BspTree BspTree::from_triangles(const Mesh& mesh, const TreeOptions& options,
                                const Context& context) {
  return SceneBuilder::run(options, context, [&](SceneBuilder& scene) {
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const auto corner = [&](std::size_t k) {
        const std::uint32_t vertex = mesh.triangles[i][k];
        if (vertex >= mesh.vertices.size()) {
          refuse_item("triangle", i, " has a vertex index that is out of range");
        }
        return checked_point(mesh.vertices[vertex], "triangle", i);
      };
      scene.add_triangle({corner(0), corner(1), corner(2)}, i);
    }
  });
}

BspTree BspTree::from_polygons(std::span<const std::vector<Vec3>> polygons,
                               const TreeOptions& options, const Context& context) {
  return SceneBuilder::run(options, context, [&](SceneBuilder& scene) {
    for (std::size_t i = 0; i < polygons.size(); ++i) scene.add_polygon(polygons[i], i);
  });
}

SegmentTree SegmentTree::from_segments(std::span<const LineSegment> segments,
                                       const TreeOptions& options, const Context& context) {
  return SegmentTree(SceneBuilder::run(options, context, [&](SceneBuilder& scene) {
    scene.dimensions = 2;
    for (std::size_t i = 0; i < segments.size(); ++i) {
      const auto& [from, to] = segments[i];
      const Point a = checked_point({from.x, from.y, 0}, "segment", i);
      const Point b = checked_point({to.x, to.y, 0}, "segment", i);
      // As high as it is long, so that it is no sliver at any scale.
      scene.add_triangle({a, b, {a[0], a[1], 0.5 * max_norm(b - a) + underflow_error}}, i);
    }
  }));
}

}  // namespace cleave
