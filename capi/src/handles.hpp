// What lies behind the handles, and the one barrier that turns exceptions into statuses.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>
#include <span>
#include <string>

#include "cleave/cleave.h"
#include "cleave/cleave.hpp"

// NOLINTBEGIN(readability-identifier-naming): these are C's names.
struct cleave_context {
  std::atomic<bool> cancelled = false;
  cleave::Context settings;
};

struct cleave_mesh {
  cleave::Mesh mesh;
  std::vector<cleave_origin> origins = {};
};

struct cleave_solid {
  cleave::Solid solid;
  std::string repairs = {};
};
// NOLINTEND(readability-identifier-naming)

namespace cleave::capi {

// Notes the exception that is being handled for cleave_last_error().
cleave_status current_failure() noexcept;

template <class Work>
cleave_status guarded(const Work& work) noexcept {
  try {
    work();
    return CLEAVE_OK;
  } catch (...) {
    return current_failure();
  }
}

[[noreturn]] void refuse(const std::string& cause);

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(std::string(name) + " is NULL");
  return *pointer;
}

// An array of `count` groups of `width`.
template <class T>
std::span<T> array_of(T* data, std::size_t count, std::size_t width, const char* name) {
  constexpr std::size_t most = PTRDIFF_MAX / sizeof(std::array<T, 1>);
  if (count > most / width) refuse(std::string(name) + " cannot be that long");
  return {count == 0 ? data : &required(data, name), count * width};
}

// Copies an array into structs that hold nothing but such numbers.
template <class Record, class Number>
std::vector<Record> records_of(const Number* data, std::size_t count, const char* name) {
  const auto numbers = array_of(data, count, sizeof(Record) / sizeof(data[0]), name);
  std::vector<Record> records(count);
  if (count > 0) std::memcpy(records.data(), numbers.data(), numbers.size_bytes());
  return records;
}

// Writes what `compute` returns to `*result`, which is checked before the work is done.
template <class T, class Compute>
cleave_status deliver(T* result, const Compute& compute) noexcept {
  return guarded([&] {
    T& target = required(result, "the result pointer");
    target = compute();
  });
}

// The same for a new handle.
template <class Handle, class Compute>
cleave_status hand_out(Handle** handle, const Compute& compute) noexcept {
  return deliver(handle, [&] { return std::make_unique<Handle>(Handle{compute()}).release(); });
}

inline const Solid& solid_of(const cleave_solid* solid) { return required(solid, "a solid").solid; }
inline const Mesh& mesh_of(const cleave_mesh* mesh) { return required(mesh, "a mesh").mesh; }

inline const Context& context_of(const cleave_context* context) {
  static const Context defaults;
  return context != nullptr ? context->settings : defaults;
}

inline cleave_origin to_c(const FaceOrigin& origin) {
  return {origin.operand, origin.face, origin.id, origin.reversed ? 1U : 0U};
}

inline Affine affine_of(const double* entries) {
  const std::span<const double> all = array_of(entries, 3, 4, "the map");
  Affine map;
  for (std::size_t i = 0; i < all.size(); ++i) map.rows[i / 4][i % 4] = all[i];
  return map;
}

}  // namespace cleave::capi
