#pragma once

#include <mutex>
#include <optional>

#include "mesh/triangle_contact.hpp"
#include "runtime/job.hpp"

namespace cleave {

// One search for self-contacts: what it looks for and what it has found. Threads may share it.
class ContactSearch {
 public:
  // Given the `error` of the vertices, it keeps each pair that is offered, untested.
  ContactSearch(const Faces& faces, std::span<const std::uint8_t> flagged, Job& job,
                std::optional<double> error = {})
      : faces_(faces), flagged_(flagged), job_(job), error_(error) {}

  [[nodiscard]] const Faces& faces() const { return faces_; }
  [[nodiscard]] double error() const { return error_.value_or(0); }
  [[nodiscard]] Job& job() const { return job_; }

  [[nodiscard]] bool is_flagged(std::uint32_t face) const {
    return flagged_.empty() || flagged_[face] != 0;
  }

  // A pair may be offered more than once.
  void test(std::uint32_t a, std::uint32_t b) {
    job_.checkpoint();
    if (!(is_flagged(a) || is_flagged(b)) || (!error_ && !in_contact(faces_, a, b))) return;
    const std::lock_guard lock(mutex_);
    contacts_.push_back({std::min(a, b), std::max(a, b)});
  }

  // Those found so far. No thread may be testing meanwhile.
  [[nodiscard]] std::span<const FacePair> contacts() const { return contacts_; }

  Vector<FacePair> sorted_contacts() && {
    std::ranges::sort(contacts_);
    contacts_.erase(std::unique(contacts_.begin(), contacts_.end()), contacts_.end());
    return std::move(contacts_);
  }

 private:
  Faces faces_;
  std::span<const std::uint8_t> flagged_;
  Job& job_;
  std::optional<double> error_;
  std::mutex mutex_;
  Vector<FacePair> contacts_;
};

}  // namespace cleave
