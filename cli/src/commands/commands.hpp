#pragma once

#include <vector>

#include "command.hpp"

namespace cleave::cli {

Command union_command();
Command intersection_command();
Command difference_command();
Command xor_command();
Command eval_command();
Command transform_command();
Command make_command();
Command convert_command();
Command info_command();
Command render_command();
Command slice_command();
Command check_command();
Command compare_command();
Command torture_command();
Command manual_command();
Command completion_command();

// In the order of --help.
inline std::vector<Command> all_commands() {
  return {union_command(),   intersection_command(), difference_command(), xor_command(),
          eval_command(),    transform_command(),    make_command(),       convert_command(),
          info_command(),    render_command(),       slice_command(),      check_command(),
          compare_command(), torture_command(),      manual_command(),     completion_command()};
}

}  // namespace cleave::cli
