// The table of formats. Each has source files of its own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cleave/io.hpp"
#include "sink.hpp"
#include "source.hpp"

namespace cleave::io {

// Writers are given only meshes with valid indices and finite coordinates.
struct Codec {
  Format format;
  std::string_view name;
  Mesh (*read)(Source&);
  void (*write_usual)(const Mesh&, Sink&);
  void (*write_text)(const Mesh&, Sink&);

  // If set, tries to read a file of known size without holding all of it. It declines any file that
  // is out of the ordinary, which then goes to `read`.
  std::optional<Mesh> (*stream)(std::streambuf&, std::uint64_t size, const std::string& name,
                                const Context&) = nullptr;
};

// Throws ErrorCode::unknown_format, naming `file`, if there is no format.
[[nodiscard]] const Codec& codec_for(std::optional<Format> format, const std::string& file);

Mesh read_stl(Source& source);
std::optional<Mesh> stream_stl(std::streambuf& file, std::uint64_t size, const std::string& name,
                               const Context& context);
void write_binary_stl(const Mesh& mesh, Sink& sink);
void write_ascii_stl(const Mesh& mesh, Sink& sink);

Mesh read_off(Source& source);
void write_off(const Mesh& mesh, Sink& sink);

// The lines after the header, which OFF and ASCII PLY have in common.
// In a mesh with colours, `plain` stands in for a missing one.
void write_off_body(const Mesh& mesh, FaceColour plain, Sink& sink);

inline FaceColour colour_or(FaceColour colour, FaceColour plain) {
  return colour == FaceColour{} ? plain : colour;
}

Mesh read_obj(Source& source);
void write_obj(const Mesh& mesh, Sink& sink);

Mesh read_ply(Source& source);
void write_binary_ply(const Mesh& mesh, Sink& sink);
void write_ascii_ply(const Mesh& mesh, Sink& sink);

}  // namespace cleave::io
