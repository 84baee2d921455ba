#include "failure.hpp"

#include <system_error>

#include "cleave/io.hpp"

namespace cleave::io {

void fail(ErrorCode code, const std::string& file, const std::string& cause, std::uint64_t line) {
  const std::string place = line == 0 ? file : file + ":" + std::to_string(line);
  throw Error(code, place + ": " + cause, {.file = file, .line = line});
}

void fail_system(const std::string& file, const std::string& action, int error_number) {
  fail(ErrorCode::io_failure, file, action + ": " + std::generic_category().message(error_number));
}

void throw_if_cancelled(const Context& context, const std::string& file) {
  if (context.cancel != nullptr && *context.cancel) fail(ErrorCode::cancelled, file, "cancelled");
}

void checkpoint(const Context& context, const std::string& file, std::uint64_t done,
                std::uint64_t total) {
  throw_if_cancelled(context, file);
  if (context.progress && done < total) {
    context.progress(static_cast<double>(done) / static_cast<double>(total));
  }
}

void check_mesh_size(const std::string& file, std::uint64_t vertices, std::uint64_t triangles) {
  const auto check = [&](std::uint64_t count, std::uint64_t limit, const char* items) {
    if (count <= limit) return;
    fail(
        ErrorCode::limit_exceeded, file,
        "the mesh is past the limit of " + std::to_string(limit / 1'000'000) + " million " + items);
  };
  check(vertices, max_file_vertices, "vertices");
  check(triangles, max_file_triangles, "triangles");
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  constexpr std::string_view hex = "0123456789abcdef";
  std::string shown = "'";
  for (const unsigned char byte : text.substr(0, longest)) {
    if (byte >= ' ' && byte <= '~') {
      shown += static_cast<char>(byte);
    } else {
      shown += {'\\', 'x', hex[byte >> 4], hex[byte & 15]};
    }
  }
  return shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace cleave::io
