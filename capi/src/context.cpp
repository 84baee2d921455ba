// Errors and contexts.
#include <cstdio>
#include <new>

#include "handles.hpp"

namespace cleave::capi {
namespace {

static_assert(CLEAVE_BEYOND_PRECISION == static_cast<int>(ErrorCode::beyond_precision));

// Of fixed size, since it must also hold the news that memory ran out.
thread_local std::array<char, 8192> last_error = {};

cleave_status noted(cleave_status status, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

}  // namespace

cleave_status current_failure() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return noted(static_cast<cleave_status>(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return noted(CLEAVE_LIMIT_EXCEEDED, "there is not enough memory");
  } catch (const std::exception& error) {
    return noted(CLEAVE_INTERNAL_ERROR, error.what());
  } catch (...) {
    return noted(CLEAVE_INTERNAL_ERROR, "an exception of unknown type was thrown");
  }
}

void refuse(const std::string& cause) { throw Error(ErrorCode::invalid_argument, cause); }

}  // namespace cleave::capi

using namespace cleave::capi;

const char* cleave_version() { return CLEAVE_VERSION; }

const char* cleave_last_error() { return last_error.data(); }

cleave_status cleave_context_new(const cleave_context_options* options, cleave_context** context) {
  return deliver(context, [&] {
    const cleave_context_options given = options != nullptr ? *options : cleave_context_options{};
    if (given.threads < 0) refuse("the number of threads is negative");
    auto made = std::make_unique<cleave_context>();
    made->settings = {.threads = given.threads,
                      .full_tree = given.full_tree != 0,
                      .cancel = &made->cancelled,
                      .memory_limit = given.memory_limit};
    if (given.progress != nullptr) {
      made->settings.progress = [given](double done) { given.progress(done, given.user_data); };
    }
    return made.release();
  });
}

void cleave_context_free(cleave_context* context) { delete context; }

void cleave_context_set_cancelled(cleave_context* context, int cancelled) {
  if (context != nullptr) context->cancelled = cancelled != 0;
}
