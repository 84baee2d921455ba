#include "run.hpp"

#include <utility>

#include "cleave/error.hpp"
#include "interrupt.hpp"

namespace cleave::cli {

Run::Run(const Arguments& arguments) : arguments_(arguments), console_(arguments.quiet) {
  if (arguments.threads < 0) {
    throw Error(ErrorCode::invalid_argument, "--threads cannot be negative");
  }
}

Context Run::context(std::string activity) {
  return {.threads = arguments_.threads,
          .full_tree = arguments_.full_tree,
          .progress = console_.progress(std::move(activity)),
          .cancel = &interrupted()};
}

void Run::print(const std::string& text) {
  console_.erase_bar();
  print_result(text);
}

}  // namespace cleave::cli
