#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace murmur {

/// The user's mistake: exit code 2. The message names the place, the cause and what would be accepted.
class InputError : public std::runtime_error {
public:
    template <class... Args>
    explicit InputError(fmt::format_string<Args...> text, Args&&... args)
        : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

/// The input was fine and the work failed: exit code 1.
class RunError : public std::runtime_error {
public:
    template <class... Args>
    explicit RunError(fmt::format_string<Args...> text, Args&&... args)
        : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

/// Runs `work`, and puts `place` (a file and line, or a flag) in front of any InputError it throws.
template <class Work>
auto at(std::string_view place, Work&& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError("{}: {}", place, error.what());
    }
}

/// Runs every piece of work even if one throws, and then throws the first error. `notify` hears of any
/// later one that says something else.
template <class Notify, class... Work>
void doAll(const Notify& notify, const Work&... work) {
    std::exception_ptr first;
    std::string firstText;
    const auto attempt = [&](const auto& piece) {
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
    (attempt(work), ...);
    if (first) std::rethrow_exception(first);
}

}  // namespace murmur
