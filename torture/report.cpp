#include "torture/report.hpp"

#include <algorithm>
#include <format>
#include <pugixml.hpp>
#include <sstream>

namespace cleave::torture {
namespace {

using Trials = std::vector<const Trial*>;

Trials all_of(std::span<const Trial> trials) {
  Trials all;
  for (const Trial& trial : trials) all.push_back(&trial);
  return all;
}

// In order of first appearance.
std::vector<Trials> by_family(std::span<const Trial> trials) {
  std::vector<Trials> families;
  for (const Trial& trial : trials) {
    const auto found = std::ranges::find_if(
        families, [&](const Trials& family) { return family[0]->family == trial.family; });
    (found == families.end() ? families.emplace_back() : *found).push_back(&trial);
  }
  return families;
}

std::size_t count(const Trials& trials, Outcome outcome) {
  return std::ranges::count(trials, outcome, &Trial::outcome);
}

void add_counts(pugi::xml_node node, const std::string& name, const Trials& trials) {
  const std::size_t errors = count(trials, Outcome::crashed) + count(trials, Outcome::hung);
  node.append_attribute("name") = name.c_str();
  node.append_attribute("tests") = trials.size();
  node.append_attribute("failures") = trials.size() - count(trials, Outcome::passed) - errors;
  node.append_attribute("errors") = errors;
}

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

std::string describe(const Trial& failure) {
  std::string detail;
  for (const char c : failure.detail) detail += c == '\n' ? "\n  | " : std::string(1, c);
  return printable(std::format("{} {}: {}\n  files:  {}\n  repeat: {}\n", failure.name,
                               name_of(failure.outcome), detail, failure.folder, failure.command));
}

std::string table_of(std::span<const Trial> trials) {
  std::string table = std::format("{:<16}{:>8}", "family", "cases");
  for (const std::string_view name : outcome_names) table += std::format("{:>9}", name);
  const auto add_row = [&](const std::string& name, const Trials& members) {
    table += std::format("\n{:<16}{:>8}", name, members.size());
    for (std::size_t i = 0; i < outcome_names.size(); ++i) {
      table += std::format("{:>9}", count(members, static_cast<Outcome>(i)));
    }
  };
  for (const Trials& family : by_family(trials)) add_row(family[0]->family, family);
  add_row("all", all_of(trials));
  return table + "\n";
}

std::string junit_of(std::span<const Trial> trials) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  add_counts(suites, "cleave torture", all_of(trials));
  for (const Trials& family : by_family(trials)) {
    pugi::xml_node suite = suites.append_child("testsuite");
    add_counts(suite, family[0]->family, family);
    for (const Trial* trial : family) {
      pugi::xml_node test = suite.append_child("testcase");
      test.append_attribute("classname") = trial->family.c_str();
      test.append_attribute("name") = printable(trial->name).c_str();
      if (trial->outcome == Outcome::passed) continue;
      pugi::xml_node failure =
          test.append_child(trial->outcome >= Outcome::crashed ? "error" : "failure");
      failure.append_attribute("type") = std::string(name_of(trial->outcome)).c_str();
      failure.append_attribute("message") = printable(first_line(trial->detail)).c_str();
      failure.text() = describe(*trial).c_str();
    }
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace cleave::torture
