#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "cleave/context.hpp"

namespace cleave::io {

// A file that appears under its name whole or not at all.
class OutputFile {
 public:
  // Throws ErrorCode::io_failure if `path` cannot be written. Creates nothing yet.
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  // Removes what was written, unless it was committed.
  ~OutputFile();

  void open();
  void write(std::string_view bytes, const Context& context);
  void commit();

 private:
  void follow_links();
  void open_temporary();
  [[noreturn]] void fail_with(int error_number) const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  bool direct_ = false;  // The target is a pipe, a device or an open descriptor.
  int descriptor_ = -1;
};

}  // namespace cleave::io
