// eval, transform and make: the commands that build or place one shape.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iostream>

#include "cleave/csg.hpp"
#include "cleave/region_svg.hpp"
#include "commands/commands.hpp"
#include "files.hpp"
#include "interrupt.hpp"
#include "operands.hpp"
#include "options.hpp"
#include "report.hpp"

namespace cleave::cli {
namespace {

[[noreturn]] void refuse(const std::string& cause) {
  throw Error(ErrorCode::invalid_argument, cause);
}

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  for (const char *at = text.data(), *const last = at + text.size();; ++at) {
    const auto [end, error] = std::from_chars(at, last, numbers.emplace_back());
    if (error != std::errc{} || !std::isfinite(numbers.back())) return {};
    if (end == last) return numbers;
    if (*end != ',') return {};
    at = end;
  }
}

double number_option(const char* name, const std::string& text, double otherwise) {
  if (text.empty()) return otherwise;
  const std::vector<double> numbers = numbers_in(text);
  if (numbers.size() != 1) refuse(fmt::format("{} must be a number, not '{}'", name, text));
  return numbers[0];
}

Vec3 vector_option(const char* name, const std::string& text, bool takes_one = false) {
  const std::vector<double> numbers = numbers_in(text);
  if (numbers.size() == 3) return {numbers[0], numbers[1], numbers[2]};
  if (numbers.size() == 1 && takes_one) return {numbers[0], numbers[0], numbers[0]};
  refuse(fmt::format("{} must be {}three numbers, as in 1,2,3, not '{}'", name,
                     takes_one ? "one number or " : "", text));
}

// In the order in which they apply. Each is tried out, so that a bad one is refused before any
// work.
std::vector<Affine> placement_of(const Arguments& arguments) {
  std::vector<Affine> maps;
  if (!arguments.scale.empty()) {
    maps.push_back(Affine::scaling(vector_option("--scale", arguments.scale, true)));
  }
  if (!arguments.mirror.empty()) {
    maps.push_back(Affine::mirror(vector_option("--mirror", arguments.mirror)));
  }
  if (!arguments.rotate.empty()) {
    maps.push_back(Affine::rotation(vector_option("--rotate", arguments.rotate)));
  }
  if (!arguments.translate.empty()) {
    maps.push_back(Affine::translation(vector_option("--translate", arguments.translate)));
  }
  for (const Affine& map : maps) static_cast<void>(Solid().transformed(map));
  return maps;
}

Solid placed(Solid solid, const std::vector<Affine>& maps) {
  for (const Affine& map : maps) solid = solid.transformed(map);
  return solid;
}

ExitStatus write_solid(Run& run, Output& output, const Solid& solid, Json report = {}) {
  const Mesh mesh = output.mesh_of(solid);
  if (run.arguments().json) {
    report["output"] = run.arguments().output;
    report["vertices"] = mesh.vertices.size();
    report["triangles"] = mesh.triangles.size();
    report.update(measures(solid));
  }
  output.write(mesh);
  if (mesh.triangles.empty()) run.console().note("the result is empty");
  if (run.arguments().json) run.print(to_text(report));
  return ExitStatus::done;
}

ExitStatus write_region(Run& run, const Region& region, Json report) {
  const Arguments& arguments = run.arguments();
  report["output"] = arguments.output;
  if (arguments.json) report["area"] = region.area();
  if (arguments.output == standard_stream) {
    run.console().erase_bar();
    write_svg(std::cout, region);
  } else {
    await_clean_up();
    write_svg(arguments.output, region, run.context("writing"));
  }
  if (region.is_empty()) run.console().note("the result is empty");
  if (arguments.json) run.print(to_text(report));
  return ExitStatus::done;
}

bool wants_svg(const Arguments& arguments) {
  const auto is_svg = [](std::string name) {
    for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
    return name == "svg" || name == ".svg";
  };
  if (!arguments.output_format.empty()) return is_svg(arguments.output_format);
  return is_svg(std::filesystem::path(arguments.output).extension().string()) ||
         (!format_of(arguments.output) && is_svg(arguments.format));
}

ExitStatus eval(const Arguments& arguments) {
  Run run(arguments);
  std::optional<Output> output;
  if (!wants_svg(arguments)) {
    output.emplace(run);
  } else if (arguments.output != standard_stream) {
    check_writable(arguments.output, {.format = Format::off});
  } else if (arguments.json) {
    refuse("--json and -o - cannot share standard output");
  }
  const std::string& file = arguments.inputs.front();
  CsgOptions options = {.name = input_name(file), .repair = arguments.repair};
  if (file == standard_stream) options.folder = "";
  const Context context = run.context("evaluating");
  const CsgModel model = file == standard_stream ? evaluate_csg(std::cin, options, context)
                                                 : evaluate_csg_file(file, options, context);
  constexpr std::size_t most_notes = 20;
  for (std::size_t i = 0; i < std::min(model.notes.size(), most_notes); ++i) {
    run.console().note(model.notes[i]);
  }
  if (model.notes.size() > most_notes) {
    run.console().note(
        fmt::format("and {} more; --json lists all", model.notes.size() - most_notes));
  }
  if (output && model.dimension == 2) refuse(options.name + ": the model is 2D; write it to .svg");
  if (!output && !model.solid.is_empty()) {
    refuse(options.name + ": the model is 3D; write it to .stl, .off, .obj or .ply");
  }
  const Json report = {{"model", file}, {"dimension", model.dimension}, {"notes", model.notes}};
  return output ? write_solid(run, *output, model.solid, report)
                : write_region(run, model.region, report);
}

ExitStatus transform(const Arguments& arguments) {
  Run run(arguments);
  const std::vector<Affine> maps = placement_of(arguments);
  Output output(run);
  return write_solid(run, output, placed(load_operands(run).front().solid, maps));
}

Solid shape_of(const Arguments& arguments, const Context& context) {
  const std::string& shape = arguments.inputs.front();
  const bool is_box = shape == "box", is_round = shape == "cylinder" || shape == "cone";
  if (!is_box && !is_round && shape != "sphere") {
    refuse(fmt::format("the shape must be box, sphere, cylinder or cone, not '{}'", shape));
  }
  const auto allow = [&](const char* name, const std::string& value, bool applies) {
    if (!value.empty() && !applies) refuse(fmt::format("a {} has no {}", shape, name));
  };
  allow("--size", arguments.size, is_box);
  allow("--radius", arguments.radius, !is_box);
  allow("--segments", arguments.segments, !is_box);
  allow("--height", arguments.height, is_round);
  allow("--top-radius", arguments.top_radius, is_round);
  const double back = arguments.centre ? -0.5 : 0;
  if (is_box) {
    const Vec3 size = vector_option("--size", arguments.size.empty() ? "1" : arguments.size, true);
    if (std::min({size.x, size.y, size.z}) < 0) refuse("--size cannot be negative");
    return make_box({0, 0, 0}, size).translated({back * size.x, back * size.y, back * size.z});
  }
  const double radius = number_option("--radius", arguments.radius, 1);
  const double count = number_option("--segments", arguments.segments, 32);
  if (count != std::floor(count) || count < 3 || count > max_segments) {
    refuse(fmt::format("--segments must be a whole number from 3 to {}", max_segments));
  }
  const auto segments = static_cast<int>(count);
  if (!is_round) return make_sphere(radius, segments, context);
  const double height = number_option("--height", arguments.height, 1);
  const double top =
      number_option("--top-radius", arguments.top_radius, shape == "cone" ? 0 : radius);
  return make_cone(radius, top, height, segments).translated({0, 0, back * height});
}

ExitStatus make(const Arguments& arguments) {
  Run run(arguments);
  const std::vector<Affine> maps = placement_of(arguments);
  Output output(run);
  return write_solid(run, output, placed(shape_of(arguments, run.context("making")), maps));
}

std::vector<Option> with_output_options(std::vector<Option> own) {
  own.insert(own.end(), {options::output, options::ascii, options::format, options::output_format,
                         options::threads, options::json, options::quiet});
  return own;
}

std::vector<Option> with_placement_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--scale", &Arguments::scale, "First scale about the origin, by S or X,Y,Z", "S"},
       {"--mirror", &Arguments::mirror, "Then reflect in the plane with this normal", "X,Y,Z"},
       {"--rotate", &Arguments::rotate, "Then turn about x, y and z, in degrees", "X,Y,Z"},
       {"--translate", &Arguments::translate, "Then move", "X,Y,Z"}});
  return with_output_options(std::move(own));
}

}  // namespace

Command eval_command() {
  const Option model = {
      "MODEL", &Arguments::inputs, "A .csg file, or - for standard input", "", true, 1};
  return {"eval", "Evaluate an OpenSCAD .csg model to a mesh, or a 2D one to SVG",
          with_output_options({model, options::repair, options::full_tree}), eval};
}

Command transform_command() {
  return {"transform", "Scale, mirror, rotate and translate a solid",
          with_placement_options({options::input, options::repair}), transform};
}

Command make_command() {
  return {"make", "Make a box, a sphere, a cylinder or a cone",
          with_placement_options(
              {{"SHAPE", &Arguments::inputs, "box, sphere, cylinder or cone", "", true, 1},
               {"--size", &Arguments::size, "Of a box: S or X,Y,Z; by default 1", "S"},
               {"--radius", &Arguments::radius, "By default 1", "R"},
               {"--top-radius", &Arguments::top_radius, "Of a cylinder or a cone", "R"},
               {"--height", &Arguments::height, "Along z; by default 1", "H"},
               {"--segments", &Arguments::segments, "Around the z axis; by default 32", "N"},
               {"--center,--centre", &Arguments::centre, "Put the middle at the origin"}}),
          make};
}

}  // namespace cleave::cli
