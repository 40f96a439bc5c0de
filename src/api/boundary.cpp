#include "api/boundary.h"

#include "api/boid_arrays.h"
#include "platform/process.h"

namespace murmur {
namespace {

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
    const platform::DefaultFloatMode mode;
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

}  // namespace murmur

const char* murmur_last_error() {
    return murmur::errorShown;
}
