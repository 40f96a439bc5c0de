#pragma once

#include <functional>
#include <optional>
#include <string>

namespace murmur {

/// Receives messages from a long-lived component, and passes them to the terminal, the window or a test.
using Notify = std::function<void(const std::string&)>;

/// Receives a long task's progress, from 0 to 1. It may throw to cancel the task.
using Progress = std::function<void(std::string_view task, double done)>;

inline void ignoreNotice(const std::string& /*message*/) {}
inline void ignoreProgress(std::string_view /*task*/, double /*done*/) {}

/// The services that the surrounding program provides to a simulation.
struct RunContext {
    Notify notify = ignoreNotice;
    Progress progress = ignoreProgress;  ///< Called while terrain and obstacles are built.
    std::optional<int> threads{};        ///< The default is one thread per core.
};

}  // namespace murmur
