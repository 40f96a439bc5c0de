#pragma once

// What every call from C passes through.

#include <functional>

#include "api/open_flock.h"
#include "murmur.h"

struct murmur_flock : murmur::OpenFlock {
    using OpenFlock::OpenFlock;
};

namespace murmur {

namespace detail {
murmur_status guarded(const std::function<void()>& work) noexcept;
}

/// Runs the work in the default floating-point mode, and turns what it throws into a status.
template <class Work>
murmur_status guarded(const Work& work) noexcept {
    // A std::function of a reference allocates nothing.
    return detail::guarded(std::cref(work));
}

const char* lastError() noexcept;

/// `name` is the argument's.
template <class Type>
Type* nonNull(Type* pointer, const char* name) {
    if (pointer == nullptr) throw InputError("{} is null", name);
    return pointer;
}

/// The same, with the flock to itself and on the right thread.
template <class Work>
murmur_status withFlock(murmur_flock* flock, const Work& work) noexcept {
    return guarded([&] { nonNull(flock, "flock")->use(std::cref(work)); });
}

}  // namespace murmur
