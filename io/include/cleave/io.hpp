// Meshes in files and streams. docs/formats.md lists the spellings that are read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "cleave/context.hpp"
#include "cleave/error.hpp"
#include "cleave/export.hpp"
#include "cleave/mesh.hpp"

namespace cleave {

enum class Format { stl, off, obj, ply };

/// Past these, reading and writing throw ErrorCode::limit_exceeded.
/// @{
inline constexpr std::uint64_t max_file_triangles = 200'000'000;
inline constexpr std::uint64_t max_file_vertices = 3 * max_file_triangles;
inline constexpr std::uint64_t max_input_bytes = std::uint64_t{16} << 30;
/// @}

/// The format called "stl", "off", "obj" or "ply", in any letter case.
[[nodiscard]] std::optional<Format> format_named(std::string_view name);

/// The format that the extension of `path` names.
[[nodiscard]] std::optional<Format> format_of(const std::filesystem::path& path);

struct ReadOptions {
  /// Overrides the extension. A stream or a buffer has none, and needs this.
  std::optional<Format> format = {};

  /// What errors call a stream or a buffer.
  std::string name = "input";
};

/// Reads a mesh, which need not be closed. Text coordinates become the nearest doubles, whatever
/// the locale, and polygons become triangles. Equal STL corners become one vertex; the other
/// formats keep their vertices as listed. Of `context`, only `progress` and `cancel` apply.
///
/// A file that declares no vertices and no faces gives the empty mesh. One that is blank, cut
/// short or only points is an error, as is a bad index or a coordinate that is not finite.
///
/// Throws Error with ErrorCode::unknown_format, io_failure, malformed_file, limit_exceeded or
/// cancelled. Its place has the file and, for text, the line.
/// @{
[[nodiscard]] Mesh read_mesh(const std::filesystem::path& path, const ReadOptions& options = {},
                             const Context& context = {});
/// Reads to the end of `stream`, which must be in binary mode.
[[nodiscard]] Mesh read_mesh(std::istream& stream, const ReadOptions& options,
                             const Context& context = {});
[[nodiscard]] Mesh parse_mesh(std::string_view bytes, const ReadOptions& options,
                              const Context& context = {});
/// @}

struct WriteOptions {
  /// Overrides the extension. A stream has none, and needs this.
  std::optional<Format> format = {};

  /// Writes STL and PLY as text. OFF and OBJ always are.
  bool ascii = false;

  /// What errors call a stream.
  std::string name = "output";
};

/// Writes a mesh. Text holds the shortest digits that read back to the same doubles, and binary PLY
/// holds the doubles. Binary STL rounds each coordinate to the nearest float. Of `context`, only
/// `threads`, `progress` and `cancel` apply.
///
/// Throws Error with ErrorCode::unknown_format, invalid_mesh, io_failure, limit_exceeded or
/// cancelled.
/// @{
/// The file is written under a temporary name and then renamed, so a failure leaves `path` as it
/// was. A replaced file keeps its permissions, and a symbolic link stays a link to it. A pipe or a
/// device, such as /dev/stdout, is written directly.
void write_mesh(const std::filesystem::path& path, const Mesh& mesh,
                const WriteOptions& options = {}, const Context& context = {});
void write_mesh(std::ostream& stream, const Mesh& mesh, const WriteOptions& options,
                const Context& context = {});
/// @}

/// The precision that write_mesh would keep. Pass it to Solid::to_mesh, and the file is clean.
[[nodiscard]] Precision precision_of(const std::filesystem::path& path,
                                     const WriteOptions& options = {});

/// Throws the Error that write_mesh would for an unknown extension, a missing folder or a lack of
/// permission, and changes nothing. Call it before long work.
void check_writable(const std::filesystem::path& path, const WriteOptions& options = {});

}  // namespace cleave
