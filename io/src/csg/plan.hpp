// A model as a graph of steps, in which equal subtrees are one step.
#pragma once

#include <functional>
#include <set>

#include "cleave/csg.hpp"
#include "csg/arguments.hpp"

namespace cleave::io::csg {

// What a step makes. Its dimension says which of the two is meant.
struct Shape {
  Solid solid = {};
  Region region = {};
};

// What a step is given. The operands are in the list that suits their dimension.
struct Inputs {
  int dimension;
  std::vector<Solid> solids;
  std::vector<Region> regions;
  const Context& context;
  std::vector<std::string>& notes;
};

using StepId = std::uint32_t;

struct Step {
  // As much as planning needs to know. A `leaf` has no children.
  enum class Role : std::uint8_t { leaf, unite, subtract, intersect, hull, sum, transform, other };

  Role role = Role::leaf;
  std::function<Shape(Inputs&)> run = {};
  int dimension = 0;          // Of the result. 0 stands for that of the first operand that has one.
  int operand_dimension = 0;  // Likewise.
  std::uint32_t statement = 0;
  std::vector<StepId> operands = {};
  std::vector<std::string> notes = {};
};

struct Plan {
  static constexpr StepId nothing = 0;  // The empty shape, of any dimension.

  std::vector<Step> steps;
  StepId root = nothing;
  std::set<std::pair<std::uint32_t, std::string>> notes;  // By statement; steps have more.
};

// The step for one statement, without its operands. Throws if the statement is at fault.
Step read_step(const Document& document, const Statement& statement, const CsgOptions& options);

Step union_step();

Plan make_plan(const Document& document, const CsgOptions& options, const Context& context);

// Runs the steps that the root needs, and adds to their notes.
Shape run_plan(Plan& plan, const Document& document, const Context& context);

}  // namespace cleave::io::csg
