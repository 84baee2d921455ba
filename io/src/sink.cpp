#include "sink.hpp"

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

}  // namespace cleave::io
