#pragma once

#include <glm/vec2.hpp>
#include <string>
#include <vector>

struct GLFWmonitor;

// These functions need an open window, and their results are valid until the next poll.
namespace murmur {

struct Monitor {
    GLFWmonitor* handle = nullptr;
    std::string name;
    glm::ivec2 corner{};
    glm::ivec2 size{};
    int refreshRate = 0;
};

/// Returns all monitors, with the primary one first.
std::vector<Monitor> monitors();
/// Finds a monitor by number (from 0) or name. If none matches, throws an InputError that lists them all.
Monitor findMonitor(const std::string& choice);

}  // namespace murmur
