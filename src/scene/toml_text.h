#pragma once

#include <toml++/toml.h>

#include <string>

namespace murmur {

/// Parses a file's bytes as TOML. Throws InputError, which names `source` and the line.
toml::table parseToml(std::string text, const std::string& source);

}  // namespace murmur
