// Mesh files as the command line names them: by a path, or by - for a standard stream.
#pragma once

#include <string>

#include "cleave/io.hpp"
#include "cleave/solid.hpp"
#include "run.hpp"

namespace cleave::cli {

inline constexpr std::string_view standard_stream = "-";

// What messages call the input at `path`.
[[nodiscard]] std::string input_name(const std::string& path);

[[nodiscard]] Mesh read_input(const std::string& path, const Arguments& arguments,
                              const Context& context);

// OUT. Make it before the work: it throws at once if OUT is unusable.
class Output {
 public:
  explicit Output(Run& run);

  [[nodiscard]] bool holds_colours() const;

  // The clean mesh of `solid` in OUT's precision. Notes what rounding had to mend.
  [[nodiscard]] Mesh mesh_of(const Solid& solid, bool with_origins = false);
  [[nodiscard]] const ExportReport& rounding() const { return rounding_; }

  void write(const Mesh& mesh);

 private:
  Run& run_;
  const std::string& path_;
  WriteOptions options_;
  ExportReport rounding_;
};

// For commands that need no -o.
[[nodiscard]] std::optional<Output> optional_output(Run& run);

}  // namespace cleave::cli
