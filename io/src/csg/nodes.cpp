// What each node means. A reader checks a statement's arguments, and returns the step that it
// takes.
#include <algorithm>
#include <cmath>

#include "cleave/io.hpp"
#include "cleave/modelling.hpp"
#include "csg/fineness.hpp"
#include "csg/plan.hpp"
#include "failure.hpp"

namespace cleave::io::csg {
namespace {

using Role = Step::Role;

Shape shape_of(Solid solid) { return {.solid = std::move(solid)}; }
Shape shape_of(Region region) { return {.region = std::move(region)}; }

// A step of either dimension. `operation` is given a span of solids or of regions.
template <class Operation>
Step of_any_dimension(Role role, Operation operation) {
  return {role, [=](Inputs& in) {
            return in.dimension == 2
                       ? shape_of(operation(std::span<const Region>(in.regions), in.context))
                       : shape_of(operation(std::span<const Solid>(in.solids), in.context));
          }};
}

template <class Make>
Step step_of(Role role, int dimension, int operand_dimension, Make make) {
  return {role, [make = std::move(make)](Inputs& in) { return shape_of(make(in)); }, dimension,
          operand_dimension};
}

template <class Make>
Step leaf(int dimension, Make make) {
  return step_of(Role::leaf, dimension, 0, std::move(make));
}

// In OpenSCAD a size that is negative or not finite gives an empty shape.
bool are_sizes(std::initializer_list<double> sizes) {
  return std::ranges::all_of(sizes, [](double size) { return size >= 0 && std::isfinite(size); });
}

Step sizeless(int dimension, int operand_dimension = 0) {
  return {.role = operand_dimension == 0 ? Role::leaf : Role::other,
          .run = [](Inputs&) { return Shape{}; },
          .dimension = dimension,
          .operand_dimension = operand_dimension,
          .notes = {"a size is negative, NaN or infinite, so the shape is empty"}};
}

double radius_of(const Arguments& arguments, const char* radius, const char* diameter,
                 double otherwise) {
  return arguments.find(diameter) != nullptr ? arguments.number(diameter, 0) / 2
                                             : arguments.number(radius, otherwise);
}

Step read_union(const Arguments& /*arguments*/, const CsgOptions& /*options*/) {
  return union_step();
}

Step read_difference(const Arguments& /*arguments*/, const CsgOptions& /*options*/) {
  return of_any_dimension(Role::subtract, [](auto shapes, const Context& context) {
    return subtract(shapes.front(), shapes.subspan(1), context);
  });
}

Step read_intersection(const Arguments& /*arguments*/, const CsgOptions& /*options*/) {
  return of_any_dimension(Role::intersect, [](auto shapes, const Context& context) {
    return intersect(shapes, context);
  });
}

Step read_hull(const Arguments& /*arguments*/, const CsgOptions& /*options*/) {
  return of_any_dimension(
      Role::hull, [](auto shapes, const Context& context) { return convex_hull(shapes, context); });
}

// OpenSCAD passes over empty operands.
Step read_minkowski(const Arguments& /*arguments*/, const CsgOptions& /*options*/) {
  return of_any_dimension(Role::sum, [](auto shapes, const Context& context) {
    auto sum = shapes.front();
    for (const auto& shape : shapes.subspan(1)) {
      if (!shape.is_empty()) sum = sum.is_empty() ? shape : minkowski_sum(sum, shape, context);
    }
    return sum;
  });
}

Step read_multmatrix(const Arguments& arguments, const CsgOptions& /*options*/) {
  const Arguments::Table matrix = arguments.table("m");
  Affine map;
  for (std::size_t i = 0; i < matrix.ends.size(); ++i) {
    const std::span<const double> row = matrix.row(i);
    if (i > 3 || row.size() > 4 || (i == 3 && !std::ranges::equal(row, std::array{0, 0, 0, 1}))) {
      arguments.refuse("the matrix must be at most 4 by 4, with a last row of [0, 0, 0, 1]");
    }
    if (i < 3) std::ranges::copy(row, map.rows[i].begin());
  }
  return {
      map == Affine{} ? Role::unite : Role::transform,
      map == Affine{} ? union_step().run : [map](Inputs& in) {
        if (in.dimension == 3) return shape_of(in.solids[0].transformed(map));
        const auto &x = map.rows[0], &y = map.rows[1];
        return shape_of(in.regions[0].transformed({{{{x[0], x[1], x[3]}, {y[0], y[1], y[3]}}}}));
      }};
}

Step read_resize(const Arguments& arguments, const CsgOptions& /*options*/) {
  Vec3 size = arguments.vector("newsize", {0, 0, 0});
  for (double* length : {&size.x, &size.y, &size.z}) *length = std::max(*length, 0.0);
  const Vec3 automatic = arguments.vector("auto", {0, 0, 0});
  const std::array follows = {automatic.x != 0, automatic.y != 0, automatic.z != 0};
  return {Role::other, [=](Inputs& in) {
            if (in.dimension == 3) return shape_of(resized(in.solids[0], size, follows));
            return shape_of(resized(in.regions[0], {size.x, size.y}, {follows[0], follows[1]}));
          }};
}

Step read_box(const Arguments& arguments, int dimension) {
  const Vec3 size = arguments.vector("size", {1, 1, 1});
  if (!are_sizes({size.x, size.y, dimension == 3 ? size.z : 1})) return sizeless(dimension);
  const double back = arguments.flag("center") ? 0.5 : 0;
  const Vec3 min = {0 - back * size.x, 0 - back * size.y, 0 - back * size.z};
  const Vec3 max = {min.x + size.x, min.y + size.y, min.z + size.z};
  if (dimension == 3) return leaf(3, [=](Inputs&) { return make_box(min, max); });
  return leaf(2, [=](Inputs&) { return make_rectangle({min.x, min.y}, {max.x, max.y}); });
}

Step read_cube(const Arguments& arguments, const CsgOptions& /*options*/) {
  return read_box(arguments, 3);
}

Step read_square(const Arguments& arguments, const CsgOptions& /*options*/) {
  return read_box(arguments, 2);
}

Step read_sphere(const Arguments& arguments, const CsgOptions& options) {
  const double radius = radius_of(arguments, "r", "d", 1);
  if (!are_sizes({radius})) return sizeless(3);
  const int segments = Fineness(arguments, options).of_circle(radius);
  return leaf(3, [=](Inputs& in) { return make_sphere(radius, segments, in.context); });
}

Step read_circle(const Arguments& arguments, const CsgOptions& options) {
  const double radius = radius_of(arguments, "r", "d", 1);
  if (!are_sizes({radius})) return sizeless(2);
  const int segments = Fineness(arguments, options).of_circle(radius);
  return leaf(2, [=](Inputs&) { return make_circle(radius, segments); });
}

Step read_cylinder(const Arguments& arguments, const CsgOptions& options) {
  const double height = arguments.number("h", 1), both = radius_of(arguments, "r", "d", 1);
  const double bottom = radius_of(arguments, "r1", "d1", both);
  const double top = radius_of(arguments, "r2", "d2", both);
  if (!are_sizes({height, bottom, top})) return sizeless(3);
  const int segments = Fineness(arguments, options).of_circle(std::max(bottom, top));
  const double shift = arguments.flag("center") ? -height / 2 : 0;
  return leaf(3, [=](Inputs&) {
    return make_cone(bottom, top, height, segments).translated({0, 0, shift});
  });
}

std::vector<Vec3> points_of(const Arguments& arguments) {
  const Arguments::Table table = arguments.table("points");
  std::vector<Vec3> points(table.ends.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::span<const double> row = table.row(i);
    if (row.size() != 2 && row.size() != 3) {
      arguments.refuse("point " + std::to_string(i) + " must have two or three coordinates");
    }
    points[i] = {row[0], row[1], row.size() == 3 ? row[2] : 0};
  }
  return points;
}

std::vector<std::vector<std::uint32_t>> loops_of(const Arguments& arguments, const char* name,
                                                 std::size_t points) {
  const Arguments::Table table = arguments.table(name);
  std::vector<std::vector<std::uint32_t>> loops(table.ends.size());
  for (std::size_t i = 0; i < loops.size(); ++i) {
    loops[i].reserve(table.row(i).size());
    for (const double index : table.row(i)) {
      if (!(index >= 0 && index < static_cast<double>(points))) {
        arguments.refuse("item " + std::to_string(i) + " of " + excerpt(name) +
                         " has an index that is out of range: there are " + std::to_string(points) +
                         " points, counted from 0");
      }
      loops[i].push_back(static_cast<std::uint32_t>(index));
    }
  }
  return loops;
}

// `make` imports a mesh with the options that it is given.
template <class Make>
Step mended_leaf(const CsgOptions& options, Make make) {
  return leaf(3, [make = std::move(make), repair = options.repair](Inputs& in) {
    ImportReport report;
    Solid solid = make(ImportOptions{.repair = repair, .report = &report}, in.context);
    for (const Repair& done : report.repairs) in.notes.push_back(done.description);
    return solid;
  });
}

Step read_polyhedron(const Arguments& arguments, const CsgOptions& options) {
  std::vector<Vec3> points = points_of(arguments);
  auto faces = loops_of(arguments, arguments.find("triangles") != nullptr ? "triangles" : "faces",
                        points.size());
  for (auto& face : faces) std::ranges::reverse(face);  // OpenSCAD's are clockwise.
  return mended_leaf(options, [points = std::move(points), faces = std::move(faces)](
                                  const ImportOptions& mending, const Context& context) {
    return make_polyhedron(points, faces, mending, context);
  });
}

Step read_polygon(const Arguments& arguments, const CsgOptions& /*options*/) {
  const std::vector<Vec3> points = points_of(arguments);
  const auto paths = loops_of(arguments, "paths", points.size());
  std::vector<Outline> outlines(std::max<std::size_t>(paths.size(), 1));
  for (std::size_t i = 0; i < paths.size(); ++i) {
    for (const std::uint32_t at : paths[i]) outlines[i].push_back({points[at].x, points[at].y});
  }
  for (std::size_t i = 0; i < points.size() && paths.empty(); ++i) {
    outlines[0].push_back({points[i].x, points[i].y});
  }
  return leaf(2, [outlines = std::move(outlines)](Inputs& in) {
    return Region::from_outlines(outlines, FillRule::even_odd, in.context);
  });
}

// Like OpenSCAD, it uses `layer`, `origin` and `scale` only for drawings.
Step read_import(const Arguments& arguments, const CsgOptions& options) {
  const std::string file = arguments.text("file");
  if (!format_of(file) || file.contains('\0')) {
    const std::string extension = std::filesystem::path(file).extension().string();
    arguments.refuse("files of the type " + excerpt(extension) +
                     " are not supported: only STL, OFF, OBJ and PLY meshes are");
  }
  if (!options.folder) arguments.refuse("no folder is given to import from");
  const bool centred = arguments.flag("center");
  return mended_leaf(options, [centred, path = *options.folder / file](const ImportOptions& mending,
                                                                       const Context& context) {
    Solid solid = Solid::from_mesh(read_mesh(path, {}, context), mending, context);
    if (!centred || solid.is_empty()) return solid;
    const auto [min, max] = solid.bounds();
    return solid.translated({-(min.x + max.x) / 2, -(min.y + max.y) / 2, -(min.z + max.z) / 2});
  });
}

Step read_linear_extrude(const Arguments& arguments, const CsgOptions& options) {
  const double height = arguments.number("height", 100), slices = arguments.number("slices", 0);
  if (!are_sizes({height})) return sizeless(3, 2);
  const Vec3 scale = arguments.vector("scale", {1, 1, 1});
  const Fineness fineness(arguments, options);
  const ExtrudeOptions given = {.twist = arguments.number("twist", 0),
                                .scale = {std::max(scale.x, 0.0), std::max(scale.y, 0.0)},
                                .slices = slices >= 1 ? fineness.checked(slices, "slices") : 0,
                                .centred = arguments.flag("center")};
  return step_of(Role::other, 3, 2, [=](Inputs& in) {
    ExtrudeOptions settled = given;
    if (settled.slices == 0) {
      settled.slices = fineness.of_extrusion(in.regions[0], height, given, in.context);
    }
    return extrude(in.regions[0], height, settled, in.context);
  });
}

Step read_rotate_extrude(const Arguments& arguments, const CsgOptions& options) {
  const double given = arguments.number("angle", 360), angle = std::abs(given) < 360 ? given : 360;
  const double start = arguments.number("start", angle == 360 ? 180 : 0);
  const Fineness fineness(arguments, options);
  return step_of(Role::other, 3, 2, [=](Inputs& in) {
    if (in.regions[0].is_empty()) return Solid();
    const auto [min, max] = in.regions[0].bounds();
    const double whole = fineness.of_circle(std::max(max.x, -min.x));
    const int segments = std::max(static_cast<int>(whole * std::abs(angle) / 360),
                                  static_cast<int>(std::abs(angle) / 180) + 1);
    return revolve(in.regions[0], {angle, start, segments}, in.context);
  });
}

Step read_offset(const Arguments& arguments, const CsgOptions& options) {
  const bool is_round = arguments.find("r") != nullptr || arguments.find("delta") == nullptr;
  const double distance = arguments.number(is_round ? "r" : "delta", 1);
  OffsetOptions corners = {arguments.flag("chamfer") ? OffsetJoin::chamfer : OffsetJoin::sharp};
  if (is_round) {
    corners = {OffsetJoin::round, Fineness(arguments, options).of_circle(std::abs(distance))};
  }
  return step_of(Role::other, 2, 2,
                 [=](Inputs& in) { return offset(in.regions[0], distance, corners, in.context); });
}

Step read_projection(const Arguments& arguments, const CsgOptions& /*options*/) {
  return step_of(Role::other, 2, 3, [cut = arguments.flag("cut")](Inputs& in) {
    return cut ? slice(in.solids[0], 0, in.context) : projection(in.solids[0], in.context);
  });
}

struct NodeType {
  std::string_view name, parameters;
  Step (*read)(const Arguments&, const CsgOptions&);
};

constexpr auto node_types = std::to_array<NodeType>({
    {"multmatrix", "m", read_multmatrix},
    {"group", "", read_union},
    {"union", "", read_union},
    {"color", "c alpha", read_union},
    {"render", "convexity", read_union},
    {"difference", "", read_difference},
    {"intersection", "", read_intersection},
    {"cube", "size center", read_cube},
    {"sphere", "r d $fn $fa $fs", read_sphere},
    {"cylinder", "h r1 r2 center r d d1 d2 $fn $fa $fs", read_cylinder},
    {"polyhedron", "points faces convexity triangles", read_polyhedron},
    {"square", "size center", read_square},
    {"circle", "r d $fn $fa $fs", read_circle},
    {"polygon", "points paths convexity", read_polygon},
    {"linear_extrude", "height center convexity twist slices scale $fn $fa $fs",
     read_linear_extrude},
    {"rotate_extrude", "angle start convexity $fn $fa $fs", read_rotate_extrude},
    {"hull", "", read_hull},
    {"minkowski", "convexity", read_minkowski},
    {"offset", "r delta chamfer $fn $fa $fs", read_offset},
    {"projection", "cut convexity", read_projection},
    {"resize", "newsize auto convexity", read_resize},
    {"import", "file layer origin scale convexity center dpi id timestamp $fn $fa $fs",
     read_import},
});

}  // namespace

Step union_step() {
  return of_any_dimension(
      Role::unite, [](auto shapes, const Context& context) { return unite(shapes, context); });
}

Step read_step(const Document& document, const Statement& statement, const CsgOptions& options) {
  const auto* const type = std::ranges::find(node_types, statement.name, &NodeType::name);
  if (type == node_types.end()) {
    const bool is_known = statement.name == "text" || statement.name == "surface";
    fail(ErrorCode::malformed_file, document.name,
         excerpt(statement.name) + (is_known ? " is not supported"
                                             : " is not a node of a .csg file; to flatten a "
                                               "script, run openscad -o model.csg model.scad"),
         statement.line);
  }
  const Arguments arguments(document, statement, type->parameters);
  try {
    Step step = type->read(arguments, options);
    if (step.role == Role::leaf && statement.extent > 1) arguments.refuse("it takes no children");
    return step;
  } catch (const Error& error) {
    if (error.place().line != 0) throw;
    arguments.refuse(error.what(), error.code());
  }
}

}  // namespace cleave::io::csg
