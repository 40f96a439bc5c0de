#include "app/desktop/monitors.h"

#include <span>

#include "base/error.h"
#include "base/text.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace murmur {

std::vector<Monitor> monitors() {
    std::vector<Monitor> all;
    int count = 0;
    GLFWmonitor** handles = glfwGetMonitors(&count);
    for (GLFWmonitor* handle : std::span(handles, count)) {
        const GLFWvidmode* mode = glfwGetVideoMode(handle);
        if (mode == nullptr) continue;
        Monitor monitor{
            handle, glfwGetMonitorName(handle), {}, {mode->width, mode->height}, mode->refreshRate};
        glfwGetMonitorPos(handle, &monitor.corner.x, &monitor.corner.y);
        all.push_back(monitor);
    }
    return all;
}

Monitor findMonitor(const std::string& choice) {
    std::vector<std::string> listed;
    for (const Monitor& monitor : monitors()) {
        if (choice == std::to_string(listed.size()) || lowercase(choice) == lowercase(monitor.name))
            return monitor;
        listed.push_back(
            fmt::format("{} ({}, {}x{})", listed.size(), monitor.name, monitor.size.x, monitor.size.y));
    }
    throw InputError("there is no monitor '{}'; this display has {}", printable(choice),
                     listed.empty() ? "none" : joined(listed));
}

}  // namespace murmur
