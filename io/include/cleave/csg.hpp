// OpenSCAD's flat trees, as `openscad -o model.csg model.scad` writes them. docs/modelling.md lists
// the nodes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/error.hpp"
#include "cleave/shapes.hpp"

namespace cleave {

/// Past these, evaluation throws ErrorCode::limit_exceeded before it builds anything.
/// @{
inline constexpr std::size_t max_csg_depth = 10'000;
inline constexpr std::size_t max_csg_bytes = std::size_t{1} << 30;
/// @}

struct CsgOptions {
  /// What errors call a stream or a buffer.
  std::string name = "input";

  /// Where import() looks for files. For a model in a file, the default is that file's folder.
  /// Otherwise there is no default, and import() is refused without this.
  std::optional<std::filesystem::path> folder = {};

  /// As ImportOptions::repair, for polyhedra and imported meshes.
  bool repair = false;

  /// Refuses a node with more segments or slices than this.
  int segment_limit = max_segments;
};

struct CsgModel {
  int dimension = 3;  ///< 3 if the model is `solid`, and 2 if it is `region`.
  Solid solid;
  Region region;

  /// What was mended, and what OpenSCAD's rules leave out, such as a 2D shape among solids. Each
  /// begins with the file and the line, and they are in the file's order.
  std::vector<std::string> notes;
};

/// Evaluates a model. Equal subtrees are evaluated once, and independent ones in parallel. The
/// context's memory limit holds for each node by itself.
///
/// Throws Error with ErrorCode::malformed_file for bad syntax, a bad argument or a node that is not
/// supported; with io_failure, limit_exceeded or cancelled; or with the code of a node's own
/// failure, such as not_closed. Its place has the file and the line.
/// @{
[[nodiscard]] CsgModel evaluate_csg_file(const std::filesystem::path& path,
                                         const CsgOptions& options = {},
                                         const Context& context = {});
[[nodiscard]] CsgModel evaluate_csg(std::istream& stream, const CsgOptions& options = {},
                                    const Context& context = {});
[[nodiscard]] CsgModel evaluate_csg(std::string_view text, const CsgOptions& options = {},
                                    const Context& context = {});
/// @}

}  // namespace cleave
