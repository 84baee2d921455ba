#include "formats.hpp"

#include <array>

#include "ascii.hpp"
#include "failure.hpp"

namespace cleave {
namespace io {
namespace {

constexpr std::array<Codec, 4> codecs{{
    {Format::stl, "stl", read_stl, write_binary_stl, write_ascii_stl, stream_stl},
    {Format::off, "off", read_off, write_off, write_off},
    {Format::obj, "obj", read_obj, write_obj, write_obj},
    {Format::ply, "ply", read_ply, write_binary_ply, write_ascii_ply},
}};

}  // namespace

const Codec& codec_for(std::optional<Format> format, const std::string& file) {
  for (const Codec& codec : codecs) {
    if (codec.format == format) return codec;
  }
  fail(ErrorCode::unknown_format, file,
       "the format is unknown: the name does not end in .stl, .off, .obj or .ply");
}

}  // namespace io

std::optional<Format> format_named(std::string_view name) {
  for (const io::Codec& codec : io::codecs) {
    if (io::matches(name, codec.name)) return codec.format;
  }
  return std::nullopt;
}

std::optional<Format> format_of(const std::filesystem::path& path) {
  const std::string extension = path.extension().string();
  return extension.empty() ? std::nullopt : format_named(extension.substr(1));
}

}  // namespace cleave
