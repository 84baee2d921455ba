// The man page and the bash completion. Both come from the table of commands, so neither can fall
// behind it.

#include <format>
#include <sstream>

#include "commands/commands.hpp"
#include "console.hpp"
#include "wording.hpp"

namespace cleave::cli {
namespace {

bool is_positional(const Option& option) { return option.names[0] != '-'; }

bool takes_value(const Option& option) {
  return !std::holds_alternative<bool Arguments::*>(option.field);
}

std::vector<std::string> names_of(const Option& option) {
  std::vector<std::string> names;
  std::istringstream list(option.names);
  for (std::string name; std::getline(list, name, ',');) names.push_back(name);
  return names;
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : std::string(1, c);
  return escaped;
}

std::string man_section(const Command& command) {
  std::string usage = command.name, options;
  for (const Option& option : command.options) {
    const std::vector<std::string> names = names_of(option);
    const std::string value = *option.value_name == 0 ? "" : std::format(" {}", option.value_name);
    if (option.required) {
      const bool is_list =
          std::holds_alternative<std::vector<std::string> Arguments::*>(option.field) &&
          option.most_values != 1;
      usage += std::format(" {}{}{}", names[0], value, is_list ? "..." : "");
    }
    options += std::format(".TP\n\\fB{}\\fI{}\\fR\n{}.\n", roff(joined(names, ", ")), roff(value),
                           roff(option.help));
  }
  return std::format(".SS cleave {}\n{}.\n{}", roff(usage), roff(command.summary), options);
}

ExitStatus print_manual(const Arguments& /*arguments*/) {
  std::string page = ".TH CLEAVE 1 \"\" \"cleave " CLEAVE_VERSION R"("
.SH NAME
cleave \- exact booleans on solid meshes
.SH SYNOPSIS
.B cleave
.I COMMAND
.RI [ OPTION ]...\&
.RI [ FILE ]...
.SH DESCRIPTION
.B cleave
combines, checks and compares solids that are given as STL, OFF, OBJ or PLY files.
It is exact on the coordinates that it reads, and rounds once, when it writes.
A file's extension picks its format.
.SH COMMANDS
)";
  for (const Command& command : all_commands()) page += man_section(command);
  print_result(page + R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
A negative answer from check, compare or torture.
.TP
.B 2
An error. Its cause is on standard error, and no output file was written or changed.
.SH EXAMPLES
.EX
cleave difference part.stl tool.off \-o out.stl
cleave check out.stl \-\-json
.EE
)");
  return ExitStatus::done;
}

// Where nothing is offered, bash completes file names.
ExitStatus print_completion(const Arguments& /*arguments*/) {
  std::string commands, cases;
  for (const Command& command : all_commands()) {
    std::string options = "--help", with_value;
    for (const Option& option : command.options) {
      if (is_positional(option)) continue;
      const std::string names = " " + joined(names_of(option), " ");
      options += names;
      if (takes_value(option)) with_value += names;
    }
    commands += command.name + " ";
    cases += std::format("    {}) options='{}' with_value='{} ' ;;\n", command.name, options,
                         with_value);
  }
  print_result(std::format(R"(# Bash completion for cleave.
_cleave() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}}
  local options='' with_value='' offers=''
  case ${{COMP_WORDS[1]}} in
{}  esac
  if ((COMP_CWORD == 1)); then
    offers='{}--help --version'
  elif [[ $before == --format || $before == --output-format ]]; then
    offers='stl off obj ply'
  elif [[ $word == -* && $with_value != *" $before "* ]]; then
    offers=$options
  fi
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}}
complete -o default -F _cleave cleave
)",
                           cases, commands));
  return ExitStatus::done;
}

}  // namespace

Command manual_command() { return {"manual", "Print the man page, as roff", {}, print_manual}; }

Command completion_command() {
  return {"completion", "Print the completion script for bash", {}, print_completion};
}

}  // namespace cleave::cli
