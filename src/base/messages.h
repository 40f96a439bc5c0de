#pragma once

#include <functional>
#include <optional>
#include <string>

namespace murmur {

/// Where a long-lived part reports what happened: the terminal, the window, or a test.
using Notify = std::function<void(const std::string&)>;

/// Hears how far a long task has got, from 0 to 1. It may throw, to abandon the task.
using Progress = std::function<void(std::string_view task, double done)>;

inline void ignoreNotice(const std::string& /*message*/) {}
inline void ignoreProgress(std::string_view /*task*/, double /*done*/) {}

/// What the program around a simulation gives it.
struct RunContext {
    Notify notify = ignoreNotice;
    Progress progress = ignoreProgress;  ///< Of terrain and obstacles as they are built.
    std::optional<int> threads{};        ///< One a core, if not given.
};

}  // namespace murmur
