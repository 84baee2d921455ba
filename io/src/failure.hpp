// The errors of this library, which all begin with the file's name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cleave/context.hpp"
#include "cleave/error.hpp"

namespace cleave::io {

// Throws "file:line: cause". A line of 0 is left out.
[[noreturn]] void fail(ErrorCode code, const std::string& file, const std::string& cause,
                       std::uint64_t line = 0);

// Throws ErrorCode::io_failure, with the system's words for `error_number` after `action`.
[[noreturn]] void fail_system(const std::string& file, const std::string& action, int error_number);

void throw_if_cancelled(const Context& context, const std::string& file);

// Throws if cancelled, and reports that `done` of `total` steps are finished.
void checkpoint(const Context& context, const std::string& file, std::uint64_t done,
                std::uint64_t total);

// Throws ErrorCode::limit_exceeded if a mesh of this size is past the stated limits.
void check_mesh_size(const std::string& file, std::uint64_t vertices, std::uint64_t triangles);

// A piece of a file, made safe and short enough to print.
[[nodiscard]] std::string excerpt(std::string_view text);

}  // namespace cleave::io
