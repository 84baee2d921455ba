#pragma once

#include <filesystem>
#include <string_view>

#include "cleave/context.hpp"

namespace cleave {

/// Writes bytes, such as a picture's, so that the file appears whole or not at all, as with
/// write_mesh(). Throws Error with ErrorCode::io_failure or cancelled.
void write_file(const std::filesystem::path& path, std::string_view bytes,
                const Context& context = {});

}  // namespace cleave
