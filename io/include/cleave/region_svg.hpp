#pragma once

#include <filesystem>
#include <iosfwd>

#include "cleave/region.hpp"

namespace cleave {

/// Draws a region as SVG, with y upwards and one unit as a millimetre. Each polygon with its holes
/// is one path, on the shortest digits that read back to the vertices of Region::outlines(), with y
/// negated. The empty region is a valid picture with no path.
///
/// A file appears whole or not at all, as with write_mesh(). Throws Error with
/// ErrorCode::io_failure, limit_exceeded or cancelled.
/// @{
void write_svg(const std::filesystem::path& path, const Region& region,
               const Context& context = {});
void write_svg(std::ostream& stream, const Region& region, const Context& context = {});
/// @}

}  // namespace cleave
