#pragma once

#include <memory>

namespace murmur::platform {

/// A core profile of version `major`.3.
struct GlWishes {
    int major = 4;
    bool debug = false;
    bool tellsOfReset = false;
};

/// An OpenGL context that shows no window. It is current on the thread that opens it, which must also destroy
/// it.
class GlContext {
public:
    /// How many there are to choose from; 0 without a driver.
    static int deviceCount();
    /// Null if the device offers no such context.
    static std::unique_ptr<GlContext> open(int device, const GlWishes& wishes);
    /// What to tell a user for whom none opens.
    static const char* const kNoDriver;

    using Function = void (*)();
    /// For the current context.
    static Function find(const char* name);

    virtual ~GlContext() = default;
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;

protected:
    GlContext() = default;
};

}  // namespace murmur::platform
