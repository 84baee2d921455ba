#pragma once

#include "torture/engine.hpp"

namespace cleave::torture {

// Replaces `problem` by simpler cases for as long as the engine fails in the same way, and
// `verdict` by theirs. It runs the engine at most `attempts` times; a hang counts as twenty.
void shrink(Case& problem, Verdict& verdict, const Engine& engine, int attempts);

}  // namespace cleave::torture
