#pragma once

// How the page calls the program. web/src/program.ts is the other side. An export looks like this:
//
//     MURMUR_EXPORT("greet") void greet(const Argument& name, int times) {
//         answer([&] { return fmt::format("Hello, {}, {} times", name.text(), times); });
//     }
//
// and the page calls it with `await program.call<string>("greet", "world", 3)`. A string or a Uint8Array
// arrives as an Argument, and a number or a boolean as a bool, a 32-bit integer, a float or a double.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "platform/imports.h"

namespace murmur::web {

/// A string, in UTF-8, or an array of bytes from the page. It lasts until the export returns.
struct Argument {
    const char* data;
    std::size_t size;

    [[nodiscard]] std::string_view text() const { return {data, size}; }
    [[nodiscard]] std::span<const std::uint8_t> bytes() const {
        return {reinterpret_cast<const std::uint8_t*>(data), size};
    }
};

/// Marks a string that the page should receive as a Uint8Array, and not as text.
struct Binary {
    std::string bytes;
};

namespace detail {
void reply(bool flag);
void reply(double number);
void reply(std::string_view text);
void reply(std::span<const std::uint8_t> bytes);
void reply(const Binary& binary);
void guard(const std::function<void()>& work);
}  // namespace detail

/// Runs the body of an export. The page's promise resolves with a copy of what `work` returns, which may be
/// nothing, a bool, a number, a string, a vector of bytes or a Binary. If `work` throws, the promise rejects
/// with a ProgramError that has the error's message, and the program goes on.
template <class Work>
void answer(const Work& work) {
    using Result = std::decay_t<decltype(work())>;
    detail::guard([&] {
        if constexpr (std::is_void_v<Result>) {
            work();
        } else if constexpr (std::is_arithmetic_v<Result> && !std::is_same_v<Result, bool>) {
            detail::reply(static_cast<double>(work()));
        } else if constexpr (std::is_convertible_v<Result, std::string_view>) {
            detail::reply(std::string_view(work()));
        } else {
            detail::reply(work());
        }
    });
}

}  // namespace murmur::web
