#pragma once

#include <functional>
#include <optional>

#include "device/shader_source.h"
#include "show/show_runner.h"

namespace murmur {

/// Timing results of a run in the window.
struct Pace {
    double millisecondsPerStep = 0;
    std::uint64_t frames = 0;
    double framesPerSecond = 0;
};

struct AppOptions {
    int width = 1280;
    int height = 720;
    bool fullscreen = false;
    std::string monitor;    ///< A monitor's number or name. If empty, the system chooses.
    std::string projector;  ///< The monitor for a second window. If empty, none is opened.
    std::string backend = "auto";
    std::optional<int> threads;
    device::ShaderLibrary shaders;
    ShowOptions show;
    std::optional<std::uint64_t> frames;
    Path screenshot;
    Path record;
    Notify notify;
    /// If given, it makes the session a host or a guest before the first frame.
    std::function<void(Session&)> connect;
    /// This is called after the last frame.
    std::function<void(Session&, const Pace&)> finish;
};

/// Opens the window, and returns when it is closed.
void runApp(const Source& source, const AppOptions& options);

}  // namespace murmur
