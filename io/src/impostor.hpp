#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cleave/io.hpp"

namespace cleave::io {

// Says what a file that could not be read as `expected` really is, if that is easy to tell.
[[nodiscard]] std::optional<std::string> describe_impostor(std::string_view bytes, Format expected);

}  // namespace cleave::io
