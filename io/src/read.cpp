// From a path, a stream or a buffer to a format's reader. The reader is given the whole input, so
// that it can check a header's counts against the size.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <new>

#include "failure.hpp"
#include "formats.hpp"
#include "impostor.hpp"
#include "tokenizer.hpp"

namespace cleave {
namespace io {
namespace {

void check_input_size(const std::string& name, std::uint64_t size) {
  if (size <= max_input_bytes) return;
  fail(ErrorCode::limit_exceeded, name,
       "the file is past the limit of " + std::to_string(max_input_bytes >> 30) + " GiB");
}

// Faulting in small pages costs about as much as parsing them.
void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = 1 << 21;
  if (std::align(huge_page, huge_page, start, size) == nullptr) return;
  madvise(start, size - size % huge_page, MADV_HUGEPAGE);
#endif
}

// All that is left in a stream. Unlike a string, it grows without clearing or copying its bytes.
class Contents {
 public:
  Contents(std::istream& stream, std::uint64_t expected_size, const std::string& name,
           const Context& context) {
    constexpr std::size_t block = 1 << 24, least_capacity = 1 << 12;
    if (!stream) fail(ErrorCode::io_failure, name, "cannot read: the stream has failed");
    reserve(expected_size + least_capacity);
    prefer_huge_pages(bytes_.get(), expected_size);
    // The buffer is used directly, so that reaching the end trips no exception mask.
    for (;;) {
      const auto wanted = static_cast<std::streamsize>(std::min(block, capacity_ - size_));
      const std::streamsize got = stream.rdbuf()->sgetn(bytes_.get() + size_, wanted);
      throw_if_cancelled(context, name);
      size_ += got;
      check_input_size(name, size_);
      if (got < wanted) break;
      if (size_ == capacity_) reserve(capacity_ + capacity_ / 2);
    }
  }

  [[nodiscard]] std::string_view bytes() const { return {bytes_.get(), size_}; }

 private:
  struct Free {
    void operator()(char* bytes) const { std::free(bytes); }
  };

  void reserve(std::size_t capacity) {
    char* const old = bytes_.release();
    auto* const grown = static_cast<char*>(std::realloc(old, capacity));
    bytes_.reset(grown != nullptr ? grown : old);
    if (grown == nullptr) throw std::bad_alloc();
    capacity_ = capacity;
  }

  std::unique_ptr<char, Free> bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

// A file's own pages. For a very large one, a copy costs more than parsing it. Smaller files are
// copied, because a mapped file that another program shortens would end this one.
class Mapping {
 public:
  static constexpr std::uint64_t least_size = 1 << 27;

  Mapping(const std::filesystem::path& path, std::size_t size) : size_(size) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) fail_system(path.string(), "cannot read", errno);
    start_ = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    const int cause = errno;
    close(file);
    if (start_ != MAP_FAILED) return;
    if (cause == ENOMEM) throw std::bad_alloc();
    fail_system(path.string(), "cannot read", cause);
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { munmap(start_, size_); }

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }

 private:
  void* start_;
  std::size_t size_;
};

Mesh parse(const Codec& codec, std::string_view bytes, const std::string& name,
           const Context& context) {
  Source source(bytes, name, context);
  // A binary STL with no facets may be all zeros, which would pass for padding.
  if (std::ranges::all_of(codec.format == Format::stl ? bytes : text_of(bytes), is_space)) {
    source.fail("the file is empty");
  }
  try {
    return codec.read(source);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::malformed_file) throw;
    if (const auto truth = describe_impostor(bytes, codec.format)) source.fail(*truth);
    throw;
  }
}

template <class Read>
Mesh run_reader(const std::string& name, const Context& context, const Read& read) {
  try {
    Mesh mesh = read();
    if (context.progress) context.progress(1);
    return mesh;
  } catch (const std::bad_alloc&) {
    fail(ErrorCode::limit_exceeded, name, "there is not enough memory to read it");
  } catch (const std::ios_base::failure& failure) {
    fail(ErrorCode::io_failure, name, "cannot read: " + failure.code().message());
  }
}

// A `size` of 0 means that it is unknown. Any other promises that `stream` can be rewound, and that
// `name` is its path.
Mesh read_stream(const Codec& codec, std::istream& stream, std::uint64_t size,
                 const std::string& name, const Context& context) {
  check_input_size(name, size);
  return run_reader(name, context, [&] {
    if (size != 0 && codec.stream != nullptr) {
      if (auto mesh = codec.stream(*stream.rdbuf(), size, name, context)) return std::move(*mesh);
      stream.seekg(0);
    }
    if (size >= Mapping::least_size)
      return parse(codec, Mapping(name, size).bytes(), name, context);
    return parse(codec, Contents(stream, size, name, context).bytes(), name, context);
  });
}

}  // namespace
}  // namespace io

Mesh read_mesh(const std::filesystem::path& path, const ReadOptions& options,
               const Context& context) {
  const std::string name = path.string();
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) io::fail_system(name, "cannot read", EISDIR);
  std::ifstream stream(path, std::ios::binary);
  if (!stream) io::fail_system(name, "cannot read", errno);
  const io::Codec& codec = io::codec_for(options.format ? options.format : format_of(path), name);
  const std::uintmax_t size = std::filesystem::file_size(path, error);  // A pipe has none.
  return io::read_stream(codec, stream, error ? 0 : size, name, context);
}

Mesh read_mesh(std::istream& stream, const ReadOptions& options, const Context& context) {
  const io::Codec& codec = io::codec_for(options.format, options.name);
  return io::read_stream(codec, stream, 0, options.name, context);
}

Mesh parse_mesh(std::string_view bytes, const ReadOptions& options, const Context& context) {
  const io::Codec& codec = io::codec_for(options.format, options.name);
  io::check_input_size(options.name, bytes.size());
  return io::run_reader(options.name, context,
                        [&] { return io::parse(codec, bytes, options.name, context); });
}

}  // namespace cleave
