#pragma once

// How the command line words its errors. `murmur.run` in the browser promises the same words.

#include "source/source.h"

namespace murmur {

constexpr std::uint64_t kMaxSteps = 1'000'000'000'000;

/// Returns an error's message, followed by any flags that might work around it.
std::string messageOf(const std::exception& error);

/// Returns empty overrides, whose errors name --set, --seed and --count.
Overrides overridesByFlags();
Names backendChoices();

/// These two read the value of a flag, or throw InputError.
std::uint64_t wholeNumber(std::string_view text, std::uint64_t low, std::uint64_t high);
std::string oneOf(const Names& choices, std::string_view text);

/// Returns how many steps a recording has. For any other source it throws InputError, asking for --steps.
std::uint64_t lengthOf(const Source& source);

}  // namespace murmur
