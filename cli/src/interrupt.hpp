// Ctrl-C and its kin cancel the work, so that it can clean up, and then end the program.
#pragma once

#include <atomic>

namespace cleave::cli {

// The first signal sets interrupted(). If it is repeated, the program ends at once.
void catch_interrupts();

// From now on a repeated signal only cancels too, since there is a temporary file to remove.
void catch_repeated_interrupts();

[[nodiscard]] const std::atomic<bool>& interrupted();

// Dies of the signal that was caught, if any, so that a calling script stops too.
void exit_if_interrupted();

}  // namespace cleave::cli
