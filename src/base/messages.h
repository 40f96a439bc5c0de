#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>

namespace murmur {

/// Where a long-lived part reports what happened: the terminal, the window, or a test.
using Notify = std::function<void(const std::string&)>;

/// Hears how far a long task has got, from 0 to 1. It may throw, to abandon the task.
using Progress = std::function<void(std::string_view task, double done)>;

inline void ignoreNotice(const std::string& /*message*/) {}
inline void ignoreProgress(std::string_view /*task*/, double /*done*/) {}

/// Whoever waits for a run.
struct Audience {
    Notify notify = ignoreNotice;
    Progress progress = ignoreProgress;
};

inline void warn(const std::string& message) {
    (void)std::fputs(fmt::format("murmur: {}\n", message).c_str(), stderr);
}

}  // namespace murmur
