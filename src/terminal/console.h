#pragma once

#include <cstdio>
#include <string>

namespace murmur {

/// Prints one line to standard error.
inline void warn(const std::string& message) {
    (void)std::fputs(("murmur: " + message + "\n").c_str(), stderr);
}

}  // namespace murmur
