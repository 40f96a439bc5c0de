#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace murmur {

/// Classifies an error, so that a caller can suggest a remedy. Messages never name command-line flags.
enum class Cause {
    Other,
    UnknownName,       ///< A key, choice or section is unknown, though a later version may have it.
    BeyondDevice,      ///< The scene is too large for the GPU.
    GpuUnusable,       ///< The GPU is missing, too old or gives wrong results; the CPU would work.
    NothingDrawn,      ///< The device drew nothing; another one might work.
    NoSuchDevice,      ///< The device number is too high.
    NoDisplay,         ///< There is no display to open a window on.
    NoWindowDriver,    ///< There is a display, but no driver can draw on it.
    AddressUnusable,   ///< A host cannot listen at the address.
    DimensionsChange,  ///< The world changed between 2D and 3D during an export.
};

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    Cause cause = Cause::Other;
    std::string key;  ///< The scene key at fault, such as "flock.count", if there is one.
};

/// Gives each error class a formatting constructor and about().
template <class Kind>
class ErrorOfKind : public Error {
public:
    template <class... Args>
    explicit ErrorOfKind(fmt::format_string<Args...> text, Args&&... args)
        : Error(fmt::format(text, std::forward<Args>(args)...)) {}

    [[nodiscard]] Kind about(Cause what, std::string_view blamedKey = {}) && {
        cause = what;
        key = blamedKey;
        return static_cast<Kind&&>(*this);
    }
};

/// Reports the user's mistake (exit code 2). The message says where, why, and what would be accepted.
class InputError : public ErrorOfKind<InputError> {
public:
    using ErrorOfKind::ErrorOfKind;
};

/// Reports work that failed although its input was valid (exit code 1).
class RunError : public ErrorOfKind<RunError> {
public:
    using ErrorOfKind::ErrorOfKind;
};

/// Runs `work`, and puts `place` (a file and line, or a flag) in front of any InputError it throws.
template <class Work>
auto at(std::string_view place, Work&& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError("{}: {}", place, error.what()).about(error.cause, error.key);
    }
}

/// Runs work whose failure must not end the run. If it throws, tells `complain` why and returns false.
template <class Complain, class Work>
bool attempt(const Complain& complain, const Work& work) {
    try {
        work();
        return true;
    } catch (const std::runtime_error& error) {
        complain(error.what());
    } catch (const std::bad_alloc&) {
        complain("there is not enough memory for that");
    }
    return false;
}

/// Runs every task even if one throws, and then rethrows the first error. Later errors with a different
/// message are passed to `notify`.
template <class Notify, class... Work>
void doAll(const Notify& notify, const Work&... work) {
    std::exception_ptr first;
    std::string firstText;
    const auto run = [&](const auto& task) {
        try {
            task();
        } catch (const std::exception& error) {
            if (!first) {
                first = std::current_exception();
                firstText = error.what();
            }
            if (firstText != error.what()) notify(error.what());
        }
    };
    (run(work), ...);
    if (first) std::rethrow_exception(first);
}

}  // namespace murmur
