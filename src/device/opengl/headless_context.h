#pragma once

#include <optional>

#include "platform/gl_context.h"

namespace murmur::device {

/// An OpenGL context with no window. The constructor makes it current.
class HeadlessContext {
public:
    /// Opens `device`, or by default the first device with OpenGL 4.3, or else the first with 3.3. Throws
    /// RunError if there is none, and InputError for a device that does not exist.
    explicit HeadlessContext(std::optional<int> device = std::nullopt);

    /// Returns 0 if there is no driver.
    static int deviceCount() { return platform::GlContext::deviceCount(); }

private:
    std::unique_ptr<platform::GlContext> context_;
};

}  // namespace murmur::device
