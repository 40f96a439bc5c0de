#pragma once

// Setting and getting keys for another program. Errors read as those of --set do.

#include "api/open_flock.h"

namespace murmur {

constexpr const char* kSettingOrigin = "--set";

/// `text` is as --set takes it.
void setKey(OpenFlock& flock, std::string_view key, std::string_view text);
void setKey(OpenFlock& flock, std::string_view key, std::span<const double> numbers);

/// As TOML.
std::string textOfKey(const Scene& scene, std::string_view key);
/// Throws InputError unless it is a number, a flag or a vector.
Vector numbersOfKey(const Scene& scene, std::string_view key);

}  // namespace murmur
