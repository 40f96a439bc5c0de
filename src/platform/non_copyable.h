#pragma once

namespace murmur {

/// A base for a class that owns a resource, or that others point to.
struct NonCopyable {
    NonCopyable() = default;
    NonCopyable(const NonCopyable&) = delete;
    NonCopyable& operator=(const NonCopyable&) = delete;
};

}  // namespace murmur
