#pragma once

// Every call from C passes through these functions.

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

/// Returns the pointer, or throws an InputError that names the argument.
template <class Type>
Type* nonNull(Type* pointer, const char* name) {
    if (pointer == nullptr) throw InputError("{} is null", name);
    return pointer;
}

/// Copies an options struct from any version of murmur.h. Missing fields are zero, and unknown ones must be.
/// `firstSize` is the size in its first release, and `defaults` names the function that fills one in.
template <class Options>
Options knownOptions(const Options* given, std::size_t firstSize, const char* defaults) {
    constexpr std::size_t kImplausibleSize = 4096;
    Options options{};
    if (given == nullptr) return options;
    if (given->size < firstSize || given->size >= kImplausibleSize)
        throw InputError("the options' size is {}; start from {}()", given->size, defaults);
    const std::string_view bytes(reinterpret_cast<const char*>(given), given->size);
    if (bytes.find_first_not_of('\0', sizeof options) != std::string_view::npos)
        throw InputError("the options ask for something that needs a later murmur than {}", murmur_version());
    bytes.copy(reinterpret_cast<char*>(&options), sizeof options);
    return options;
}

/// Works as guarded() does, while holding the flock's lock and on the right thread.
template <class Work>
murmur_status withFlock(murmur_flock* flock, const Work& work) noexcept {
    return guarded([&] { nonNull(flock, "flock")->use(std::cref(work)); });
}

}  // namespace murmur
