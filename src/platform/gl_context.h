#pragma once

#include <memory>

#include "platform/non_copyable.h"

namespace murmur::platform {

/// Requests a core profile of OpenGL version `major`.3.
struct GlRequest {
    int major = 4;
    bool debug = false;
    bool reportsResets = false;
};

/// A headless OpenGL context. It is current on the thread that opens it, which must also destroy it.
class GlContext : NonCopyable {
public:
    /// Returns the number of devices to choose from, or 0 if there is no driver.
    static int deviceCount();
    /// Returns null if the device cannot create such a context.
    static std::unique_ptr<GlContext> open(int device, const GlRequest& wishes);
    /// The message to show when no context can be opened.
    static const char* const kNoDriver;

    using Function = void (*)();
    /// Looks up an OpenGL function for the current context.
    static Function find(const char* name);

    virtual ~GlContext() = default;
};

}  // namespace murmur::platform
