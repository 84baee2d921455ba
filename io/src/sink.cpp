#include "sink.hpp"

#include <ostream>

#include <utility>

#include "failure.hpp"

namespace cleave::io {

Sink::Sink(Consumer consumer, std::string name, const Context& context)
    : consumer_(std::move(consumer)),
      name_(std::move(name)),
      context_(context),
      buffer_(block_size + longest_record),
      position_(buffer_.data()) {}

void Sink::flush() {
  checkpoint(context_, name_, records_, expected_records_);
  consumer_({buffer_.data(), position_});
  position_ = buffer_.data();
}

Sink::Consumer stream_consumer(std::ostream& stream, std::string name) {
  return [&stream, name = std::move(name)](std::string_view bytes) {
    const auto size = static_cast<std::streamsize>(bytes.size());
    if (!stream || stream.rdbuf()->sputn(bytes.data(), size) != size ||
        stream.rdbuf()->pubsync() != 0) {
      fail(ErrorCode::io_failure, name, "cannot write: the stream has failed");
    }
  };
}

}  // namespace cleave::io
