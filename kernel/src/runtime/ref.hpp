// Shared ownership with the count inside the object, so that a reference is one bare pointer.
#pragma once

#include <atomic>
#include <cstdint>
#include <new>
#include <utility>

#include "runtime/memory.hpp"

namespace cleave {

// The base of a shared T. It starts with one reference. T may hide destroy() with its own.
template <class T>
class Counted {
 public:
  void retain() const { references_.fetch_add(1, std::memory_order_relaxed); }
  void release() const {
    if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1) {
      T::destroy(static_cast<const T*>(this));
    }
  }

  static void destroy(const T* object) {
    object->~T();
    deallocate(const_cast<T*>(object), sizeof(T));
  }

 private:
  friend T;
  Counted() = default;

  mutable std::atomic<std::uint32_t> references_ = 1;
};

template <class T>
class Ref {
 public:
  Ref() = default;
  Ref(const Ref& other) : Ref(share(other.object_)) {}
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_ != nullptr) object_->release();
  }

  // Takes over a reference that the caller holds.
  static Ref adopt(const T* object) {
    Ref ref;
    ref.object_ = object;
    return ref;
  }

  static Ref share(const T* object) {
    if (object != nullptr) object->retain();
    return adopt(object);
  }

  template <class... Arguments>
  static Ref make(Arguments&&... arguments) {
    void* block = allocate(sizeof(T));
    try {
      return adopt(::new (block) T(std::forward<Arguments>(arguments)...));
    } catch (...) {
      deallocate(block, sizeof(T));
      throw;
    }
  }

  // Hands the reference to the caller.
  [[nodiscard]] const T* detach() { return std::exchange(object_, nullptr); }

  [[nodiscard]] const T* get() const { return object_; }
  const T* operator->() const { return object_; }
  const T& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }
  friend bool operator==(const Ref&, const Ref&) = default;

 private:
  const T* object_ = nullptr;
};

}  // namespace cleave
