#include "files.hpp"

#include <unistd.h>

#include <format>
#include <iostream>

#include "interrupt.hpp"

namespace cleave::cli {
namespace {

std::optional<Format> format_option(const char* option, const std::string& value) {
  const std::optional<Format> format = format_named(value);
  if (format || value.empty()) return format;
  throw Error(ErrorCode::unknown_format,
              std::format("{} must be stl, off, obj or ply, not '{}'", option, value));
}

// The extension decides. Without a known one, --format does.
std::optional<Format> format_for(const std::string& path, const Arguments& arguments) {
  const std::optional<Format> given = format_option("--format", arguments.format);
  const std::optional<Format> by_name = format_of(path);
  return by_name ? by_name : given;
}

// Runs `action`, and says how to give a format if it fails for lack of one.
template <class Action>
auto with_format_advice(const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::unknown_format) throw;
    throw Error(error.code(), std::format("{}, and no --format is given", error.what()));
  }
}

void check_standard_output(const WriteOptions& options, const Arguments& arguments) {
  if (!options.format) refuse("writing to standard output needs --format");
  if (arguments.json) refuse("--json and -o - cannot share standard output");
  const bool is_binary =
      !options.ascii && (options.format == Format::stl || options.format == Format::ply);
  if (is_binary && isatty(STDOUT_FILENO) != 0) {
    refuse("standard output is a terminal, and the format is binary; redirect it or add --ascii");
  }
}

}  // namespace

std::string input_name(const std::string& path) {
  return path == standard_stream ? "standard input" : path;
}

Mesh read_input(const std::string& path, const Arguments& arguments, const Context& context) {
  const ReadOptions options{.format = format_for(path, arguments), .name = input_name(path)};
  if (path != standard_stream) {
    return with_format_advice([&] { return read_mesh(path, options, context); });
  }
  if (!options.format) refuse("reading standard input needs --format");
  return read_mesh(std::cin, options, context);
}

Output::Output(Run& run) : run_(run), path_(run.arguments().output) {
  const Arguments& arguments = run.arguments();
  options_ = {.format = format_option("--output-format", arguments.output_format),
              .ascii = arguments.ascii,
              .name = "standard output"};
  if (!options_.format) options_.format = format_for(path_, arguments);
  if (path_.empty()) refuse("the name after -o is empty");
  if (path_ == standard_stream) {
    check_standard_output(options_, arguments);
  } else {
    with_format_advice([&] { check_writable(path_, options_); });
  }
}

bool Output::holds_colours() const {
  return options_.format == Format::off || options_.format == Format::ply;
}

Mesh Output::mesh_of(const Solid& solid, bool with_origins) {
  const Precision precision = precision_of(path_, options_);
  const bool floats = precision == Precision::float32;
  Mesh mesh;
  try {
    mesh = solid.to_mesh({precision, with_origins, &rounding_}, run_.context("meshing"));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::beyond_precision || !floats) throw;
    throw Error(
        error.code(),
        std::format("binary STL stores floats, and {}; use --ascii, or write OFF", error.what()));
  }
  if (rounding_.rounds > 0) {
    const std::size_t lost = rounding_.lost_shells;
    run_.console().note(std::format(
        "slivers or gaps too thin for {} were closed{}; nothing moved more than {:.2g}",
        floats ? "floats" : "doubles",
        lost == 0 ? "" : std::format(", {} of them whole shells", lost), rounding_.largest_move));
  }
  return mesh;
}

void Output::write(const Mesh& mesh) {
  Context context = run_.context("writing");
  if (path_ != standard_stream) {
    await_clean_up();
    return write_mesh(path_, mesh, options_, context);
  }
  // The bar and the mesh may share a terminal.
  run_.console().erase_bar();
  context.progress = {};
  write_mesh(std::cout, mesh, options_, context);
}

std::optional<Output> optional_output(Run& run) {
  if (run.arguments().output.empty()) return std::nullopt;
  return Output(run);
}

}  // namespace cleave::cli
