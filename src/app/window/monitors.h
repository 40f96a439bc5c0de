#pragma once

#include <glm/vec2.hpp>
#include <string>
#include <vector>

struct GLFWmonitor;

// These need a window to be open, and hold until the next poll.
namespace murmur {

struct Monitor {
    GLFWmonitor* handle = nullptr;
    std::string name;
    glm::ivec2 corner{};
    glm::ivec2 size{};
    int refreshRate = 0;
};

/// The primary one first.
std::vector<Monitor> monitors();
/// By its number from 0, or its name. Throws InputError, which lists them.
Monitor findMonitor(const std::string& choice);

}  // namespace murmur
