#pragma once

#include "device/opengl/context.h"
#include "platform/non_copyable.h"

namespace murmur::device {

/// An OpenGL object that frees itself. Its context must be current whenever it is used.
struct Object : NonCopyable {
    virtual ~Object() = default;

    [[nodiscard]] virtual bool isDone() const { return true; }
    virtual void wait() const {}

    GLuint name = 0;
};

/// Textures are set up on a unit that no shader reads, so that making one never undoes a binding.
constexpr GLenum kScratchUnit = GL_TEXTURE31;

/// Returns the object, or null if OpenGL ran out of memory while making it.
Object* unlessOutOfMemory(std::unique_ptr<Object> object);

struct GlFence : Object {
    ~GlFence() override { glDeleteSync(sync); }

    void place() { sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0); }
    [[nodiscard]] bool isDone() const override;
    void wait() const override;

    GLsync sync = nullptr;
};

}  // namespace murmur::device
