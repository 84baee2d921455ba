#include <png.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <format>

#include "cleave/picture.hpp"
#include "commands/commands.hpp"
#include "drawing.hpp"
#include "files.hpp"
#include "options.hpp"

namespace cleave::cli {
namespace {

struct NamedView {
  std::string_view name;
  double azimuth, elevation;
};
constexpr std::array<NamedView, 7> named_views = {{{"front", 0, 0},
                                                   {"right", 90, 0},
                                                   {"back", 180, 0},
                                                   {"left", 270, 0},
                                                   {"top", 0, 90},
                                                   {"bottom", 0, -90},
                                                   {"iso", 45, 35.26438968}}};

template <class Number>
bool parse_whole(std::string_view text, Number& value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end();
}

template <class Number>
bool parse_pair(std::string_view text, char separator, Number& first, Number& second) {
  const std::size_t at = text.find(separator);
  return at != std::string_view::npos && parse_whole(text.substr(0, at), first) &&
         parse_whole(text.substr(at + 1), second);
}

PictureOptions picture_options(const Arguments& arguments) {
  PictureOptions options;
  const std::string &view = arguments.view, &size = arguments.picture_size;
  const auto* const named = std::ranges::find(named_views, view, &NamedView::name);
  if (named != named_views.end()) {
    options.azimuth = named->azimuth;
    options.elevation = named->elevation;
  } else if (!view.empty() && !parse_pair(view, ',', options.azimuth, options.elevation)) {
    refuse(
        std::format("--view must be front, back, left, right, top, bottom, iso or two "
                    "angles such as 35,28, not '{}'",
                    view));
  }
  if (size.empty() || parse_pair(size, 'x', options.width, options.height)) return options;
  if (!parse_whole(size, options.width)) {
    refuse(std::format("--size must be like 800x600, or one number for a square, not '{}'", size));
  }
  options.height = options.width;
  return options;
}

// All inputs as one mesh. Faces that have no colour get that of their file's place in the list.
Mesh read_scene(Run& run) {
  Mesh scene;
  std::uint32_t place = 0;
  for (const std::string& path : run.arguments().inputs) {
    Mesh mesh = read_input(path, run.arguments(), run.context("reading"));
    const auto first = static_cast<std::uint32_t>(scene.vertices.size());
    scene.vertices.append_range(mesh.vertices);
    for (const auto& [a, b, c] : mesh.triangles) {
      scene.triangles.push_back({first + a, first + b, first + c});
    }
    mesh.colours.resize(mesh.triangles.size());
    std::ranges::replace_copy(mesh.colours, std::back_inserter(scene.colours), FaceColour{},
                              operand_colour(place++));
  }
  return scene;
}

std::string png_of(const Picture& picture) {
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.width;
  image.height = picture.height;
  image.format = PNG_FORMAT_RGBA;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0,
                                nullptr) == 0) {
    throw Error(ErrorCode::io_failure, std::format("cannot make the PNG: {}", image.message));
  }
  bytes.resize(size);
  return bytes;
}

ExitStatus render(const Arguments& arguments) {
  Run run(arguments);
  const PictureOptions options = picture_options(arguments);
  const bool svg = wants_drawing(arguments, "svg");
  if (!svg && !wants_drawing(arguments, "png")) {
    throw Error(ErrorCode::unknown_format,
                arguments.output +
                    ": a picture must end in .png or .svg, or have --output-format png or svg");
  }
  check_drawing_output(arguments);
  if (arguments.output == standard_stream && !svg && isatty(STDOUT_FILENO) != 0) {
    refuse("standard output is a terminal; redirect the PNG");
  }
  const Mesh scene = read_scene(run);
  const Context context = run.context("drawing");
  const std::string bytes =
      svg ? render_svg(scene, options, context) : png_of(render_picture(scene, options, context));
  write_drawing(run, bytes);
  return ExitStatus::done;
}

}  // namespace

Command render_command() {
  return {
      "render",
      "Draw meshes, closed or not, as a PNG or an SVG",
      {options::inputs,
       {"-o,--output", &Arguments::output, "A .png or .svg file, or - for standard output", "OUT",
        true},
       {"--view", &Arguments::view,
        "front, back, left, right, top, bottom, iso, or AZIMUTH,ELEVATION; by default 35,28",
        "VIEW"},
       {"--size", &Arguments::picture_size, "In pixels; by default 800x600", "WxH"},
       options::format,
       {"--output-format", &Arguments::output_format, "png or svg, whatever OUT is called", "NAME"},
       options::threads,
       options::quiet},
      render};
}

}  // namespace cleave::cli
