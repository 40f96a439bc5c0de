#pragma once

#include <optional>

#include "platform/gl_context.h"

namespace murmur::gl {

/// An OpenGL context with no window. It is current from when it is made.
class HeadlessContext {
public:
    /// On `device`, or else the first with OpenGL 4.3, or else the first with 3.3. Throws RunError if
    /// there is none, and InputError for a device that does not exist.
    explicit HeadlessContext(std::optional<int> device = std::nullopt);

    /// How many there are to choose from; 0 without a driver.
    static int deviceCount() { return platform::GlContext::deviceCount(); }

private:
    std::unique_ptr<platform::GlContext> context_;
};

}  // namespace murmur::gl
