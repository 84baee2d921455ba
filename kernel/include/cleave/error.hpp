#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "cleave/mesh.hpp"

namespace cleave {

/// The numbers are stable: a code is never reused or renumbered.
enum class ErrorCode {
  invalid_argument = 1,  ///< A call was given something that its contract excludes.
  invalid_mesh = 2,      ///< An index is out of range, or a coordinate is not finite.
  not_closed = 3,        ///< The surface does not bound a solid.
  unbounded = 4,         ///< The call needs a bounded solid.
  limit_exceeded = 5,    ///< A stated size limit or the memory limit was passed, or memory ran out.
  cancelled = 6,         ///< Context::cancel was set.
  io_failure = 7,        ///< The operating system could not read or write a file.
  unknown_format = 8,    ///< No format is known by that name or extension.
  malformed_file = 9,    ///< A file's content breaks its format.
  beyond_precision = 10,  ///< Floats, or doubles, cannot hold the solid as a clean mesh.
};

/// Where a failure lies, as far as that is known.
struct Place {
  std::string file = {};
  std::uint64_t line = 0;  ///< Counted from 1; 0 if no line applies.
  std::optional<Vec3> point = {};
};

/// Every failure of the library. what() is a full sentence that already names the place.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message, Place place = {})
      : std::runtime_error(message), code_(code), place_(std::move(place)) {}

  [[nodiscard]] ErrorCode code() const noexcept { return code_; }
  [[nodiscard]] const Place& place() const noexcept { return place_; }

 private:
  ErrorCode code_;
  Place place_;
};

}  // namespace cleave
