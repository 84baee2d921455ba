#include "output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <tuple>
#include <utility>

#include "failure.hpp"

namespace cleave::io {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// /dev/stdout leads to such a link. Replacing the file behind it would cut off the shell's `>>`.
bool names_a_descriptor(const fs::path& link) {
  std::error_code ignored;
  const fs::path folder = fs::canonical(folder_of(link), ignored);
  return folder.filename() == "fd" && folder.string().starts_with("/proc/");
}

bool may(const fs::path& path, int access) {
  return ::faccessat(AT_FDCWD, path.c_str(), access, AT_EACCESS) == 0;
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : name_(path.string()), target_(path) {
  follow_links();
  struct stat status{};
  if (::stat(target_.c_str(), &status) == 0) {
    if (S_ISDIR(status.st_mode)) fail_with(EISDIR);
    if (!may(target_, W_OK)) fail_with(errno);
    direct_ = direct_ || !S_ISREG(status.st_mode);
  } else if (errno != ENOENT) {
    fail_with(errno);
  }
  const fs::path folder = folder_of(target_);
  if (!direct_ && !may(folder, W_OK | X_OK)) {
    const int error_number = errno;
    fail_system(name_, "cannot write in the folder " + folder.string(), error_number);
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

// One link at a time, because the last may lead to a file that does not exist yet.
void OutputFile::follow_links() {
  constexpr int most_links = 40;
  std::error_code error;
  for (int links = 0; fs::is_symlink(target_, error); ++links) {
    if (links == most_links) fail_with(ELOOP);
    direct_ = names_a_descriptor(target_);
    if (direct_) return;
    target_ = folder_of(target_) / fs::read_symlink(target_, error);
    if (error) fail_with(error.value());
  }
}

void OutputFile::open() {
  if (!direct_) return open_temporary();
  descriptor_ = ::open(target_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
  if (descriptor_ < 0) fail_with(errno);
}

// Beside the target, since a rename cannot leave the file system.
void OutputFile::open_temporary() {
  static std::atomic<unsigned> serial = 0;
  struct stat old{};
  const bool replacing = ::stat(target_.c_str(), &old) == 0;
  while (descriptor_ < 0) {
    fs::path path = folder_of(target_) / ".cleave-";
    path += std::to_string(::getpid()) + "-" + std::to_string(serial++) + ".tmp";
    descriptor_ =
        ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replacing ? 0600 : 0666);
    if (descriptor_ >= 0) {
      temporary_ = std::move(path);
    } else if (errno != EEXIST) {
      fail_with(errno);
    }
  }
  if (!replacing) return;
  // Only root may keep the owner, and some file systems have no modes. Neither stops the write.
  std::ignore = ::fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid);
  std::ignore = ::fchmod(descriptor_, old.st_mode & 0777);
  std::ignore = ::fchown(descriptor_, old.st_uid, static_cast<gid_t>(-1));
}

void OutputFile::write(std::string_view bytes, const Context& context) {
  while (!bytes.empty()) {
    throw_if_cancelled(context, name_);  // A signal may have ended the wait for a full pipe.
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_with(errno);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void OutputFile::commit() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail_with(errno);
  if (direct_) return;
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail_with(errno);
  temporary_.clear();
}

void OutputFile::fail_with(int error_number) const {
  fail_system(name_, "cannot write", error_number);
}

}  // namespace cleave::io
