#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace murmur {

/// What went wrong, for a caller that can offer a way out. Messages themselves name no flags.
enum class Trouble {
    Other,
    UnknownName,       ///< A key, choice or section that a later version may have.
    BeyondDevice,      ///< The scene is too large for the GPU.
    GpuUnusable,       ///< It is missing, too old or wrong, and the CPU would do.
    NothingDrawn,      ///< Another device might do.
    NoSuchDevice,      ///< Its number is too high.
    NoDisplay,         ///< For a window.
    NoWindowDriver,    ///< There is a display, but nothing to draw on it with.
    AddressUnusable,   ///< For a host to listen at.
    DimensionsChange,  ///< In the middle of an export.
};

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    Trouble trouble = Trouble::Other;
    std::string key;  ///< The one to blame, such as "flock.count", if there is one.
};

/// Gives each kind of error a constructor that formats, and about().
template <class Kind>
class ErrorOfKind : public Error {
public:
    template <class... Args>
    explicit ErrorOfKind(fmt::format_string<Args...> text, Args&&... args)
        : Error(fmt::format(text, std::forward<Args>(args)...)) {}

    [[nodiscard]] Kind about(Trouble what, std::string_view blamedKey = {}) && {
        trouble = what;
        key = blamedKey;
        return static_cast<Kind&&>(*this);
    }
};

/// The user's mistake: exit code 2. The message names the place, the cause and what would be accepted.
class InputError : public ErrorOfKind<InputError> {
public:
    using ErrorOfKind::ErrorOfKind;
};

/// The input was fine and the work failed: exit code 1.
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
        throw InputError("{}: {}", place, error.what()).about(error.trouble, error.key);
    }
}

/// For work that a running flock must outlive. Returns false if it throws, and then `complain` hears why.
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

/// Runs every piece of work even if one throws, and then throws the first error. `notify` hears of any
/// later one that says something else.
template <class Notify, class... Work>
void doAll(const Notify& notify, const Work&... work) {
    std::exception_ptr first;
    std::string firstText;
    const auto run = [&](const auto& piece) {
        try {
            piece();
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
