#include "commands/commands.hpp"
#include "files.hpp"
#include "options.hpp"

namespace cleave::cli {
namespace {

ExitStatus convert(const Arguments& arguments) {
  Run run(arguments);
  Output output(run);
  output.write(read_input(arguments.inputs.front(), arguments, run.context("reading")));
  return ExitStatus::done;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Write a mesh, closed or not, in another format",
          {options::input, options::output, options::ascii, options::format, options::output_format,
           options::quiet},
          convert};
}

}  // namespace cleave::cli
