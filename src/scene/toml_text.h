#pragma once

#include <toml++/toml.h>

#include <string>

namespace murmur {

/// From a file's bytes. Throws InputError, which names `source` and the line.
toml::table parseToml(std::string text, const std::string& source);

}  // namespace murmur
