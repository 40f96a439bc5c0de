#include "api/boundary.h"

#include <cfenv>

#include "api/boid_arrays.h"
#include "platform/process.h"

namespace murmur {
namespace {

/// Rounding to nearest, with denormals and no traps. Threads that start meanwhile inherit it.
class DefaultFloatMode {
public:
    DefaultFloatMode() {
        std::fegetenv(&callers_);
        platform::useDefaultFloatMode();
    }
    ~DefaultFloatMode() { std::fesetenv(&callers_); }
    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

private:
    std::fenv_t callers_{};
};

constexpr const char* kOutOfMemory = "out of memory; try fewer boids or a smaller picture";

thread_local std::string errorText;
thread_local const char* errorShown = "";

murmur_status fail(murmur_status status, const char* message) noexcept {
    try {
        errorText = message;
        errorShown = errorText.c_str();
    } catch (const std::bad_alloc&) {
        errorShown = kOutOfMemory;
    }
    return status;
}

}  // namespace

murmur_status detail::guarded(const std::function<void()>& work) noexcept {
    const DefaultFloatMode mode;
    try {
        work();
        return MURMUR_OK;
    } catch (const TooShort& error) {
        return fail(MURMUR_TOO_SHORT, error.what());
    } catch (const InputError& error) {
        return fail(MURMUR_BAD_INPUT, error.what());
    } catch (const std::bad_alloc&) {
        return fail(MURMUR_FAILED, kOutOfMemory);
    } catch (const std::exception& error) {
        return fail(MURMUR_FAILED, error.what());
    }
}

const char* lastError() noexcept {
    return errorShown;
}

}  // namespace murmur
