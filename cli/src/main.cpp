// Turns the command line into a call of one command, and its failure into an exit status.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <climits>
#include <format>
#include <new>
#include <type_traits>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "commands/commands.hpp"
#include "console.hpp"
#include "interrupt.hpp"

namespace cleave::cli {
namespace {

template <class Value>
void declare(CLI::App& app, const Option& option, Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    app.add_flag(option.names, value, option.help);
  } else {
    CLI::Option* const added = app.add_option(option.names, value, option.help);
    added->type_name(option.value_name)->required(option.required);
    if (option.most_values > 0) added->expected(1, option.most_values)->allow_extra_args(false);
  }
}

void declare(CLI::App& app, const Command& command, Arguments& arguments) {
  CLI::App& parser =
      *app.add_subcommand(command.name, command.summary)->group("Commands")->footer("");
  for (const Option& option : command.options) {
    std::visit([&](auto field) { declare(parser, option, arguments.*field); }, option.field);
  }
}

ExitStatus refuse_usage(const CLI::App& app, const std::string& cause) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const std::string command = chosen.empty() ? "" : " " + chosen.front()->get_name();
  print_error(std::format("{}; see 'cleave{} --help'", cause, command));
  return ExitStatus::error;
}

// The program does one job and ends. What one step frees is worth keeping for the next, which would
// otherwise spend a fifth of its time on page faults.
void keep_freed_memory() {
#ifdef __GLIBC__
  // NOLINTBEGIN(concurrency-mt-unsafe): there is only one thread yet.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

ExitStatus run(int argc, char** argv) {
  CLI::App app("Exact booleans on solid meshes.", "cleave");
  app.set_version_flag("--version", "cleave " CLEAVE_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.footer("Example: cleave difference part.stl tool.off -o out.stl");

  Arguments arguments;
  const std::vector<Command> commands = all_commands();
  for (const Command& command : commands) declare(app, command, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitStatus::done;
  } catch (const CLI::ParseError& error) {
    const bool lacks_command = app.get_subcommands().empty() && argc > 1 && argv[1][0] != '-';
    return refuse_usage(
        app, lacks_command ? std::format("there is no command '{}'", argv[1]) : error.what());
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run(arguments);
  }
  return refuse_usage(app, "a command is required");
}

}  // namespace
}  // namespace cleave::cli

int main(int argc, char** argv) {
  using namespace cleave::cli;
  keep_freed_memory();
  catch_interrupts();
  try {
    const ExitStatus status = run(argc, argv);
    exit_if_interrupted();
    return static_cast<int>(status);
  } catch (const std::bad_alloc&) {
    print_error("there is not enough memory");
  } catch (const std::exception& error) {
    exit_if_interrupted();
    print_error(error.what());
  }
  return static_cast<int>(ExitStatus::error);
}
