// The device's calls that build programs, and dispatch or draw with them.

#include <array>
#include <string>

#include "device/opengl/objects.h"

namespace murmur::device {
namespace {

/// Results are read as storage, through buffer textures, as uniform blocks, as indirect commands, and
/// by copies, clears and readbacks.
constexpr GLbitfield kConsumers = GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                                  GL_UNIFORM_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                                  GL_BUFFER_UPDATE_BARRIER_BIT;

/// These are in the order of the Factor enum.
constexpr std::array<GLenum, 4> kFactors = {GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_CONSTANT_ALPHA};

/// Asking OpenGL for this would stall a driver that has a thread of its own.
thread_local GLuint programInUse = 0;

struct GlProgram : Object {
    GlProgram() { name = glCreateProgram(); }
    ~GlProgram() override { glDeleteProgram(name); }

    /// Returns the attached shader, which OpenGL deletes once it is detached.
    GLuint attach(GLenum stage, const char* text, BuildError ifRejected) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        check(shader, glGetShaderiv, GL_COMPILE_STATUS, glGetShaderInfoLog, ifRejected);
        glAttachShader(name, shader);
        glDeleteShader(shader);
        return shader;
    }

    void check(GLuint object, PFNGLGETSHADERIVPROC query, GLenum status, PFNGLGETSHADERINFOLOGPROC getLog,
               BuildError ifFailed) {
        GLint succeeded = 0;
        query(object, status, &succeeded);
        if (succeeded != 0 || error != BuildError::None) return;
        std::array<char, 4096> text{};
        getLog(object, text.size(), nullptr, text.data());
        log = text.data();
        error = ifFailed;
    }

    BuildError error = BuildError::None;
    std::string log;
};

void enableIf(bool isOn, GLenum capability) {
    (isOn ? glEnable : glDisable)(capability);
}

void setState(const DrawCall& call) {
    const Blend& blend = call.blend;
    const GLenum source = kFactors[static_cast<int>(blend.source)];
    const GLenum destination = kFactors[static_cast<int>(blend.destination)];
    enableIf(blend != Blend(), GL_BLEND);
    glBlendFuncSeparate(source, destination, blend.keepsAlpha ? GL_ZERO : source,
                        blend.keepsAlpha ? GL_ONE : destination);
    glBlendColor(0, 0, 0, blend.constant);
    enableIf(call.depth != Depth::Ignored, GL_DEPTH_TEST);
    glDepthMask(call.depth == Depth::Tested ? GL_FALSE : GL_TRUE);
    enableIf(call.cullsBackFaces, GL_CULL_FACE);
    const auto [left, bottom, width, height] = call.scissor;
    enableIf(width > 0, GL_SCISSOR_TEST);
    glScissor(left, bottom, width, height);
}

void issue(const DrawCall& call) {
    if (call.command != nullptr) glBindBuffer(GL_DRAW_INDIRECT_BUFFER, call.command->name);
    if (call.indices == nullptr) {
        if (call.command != nullptr) return glDrawArraysIndirect(GL_TRIANGLES, nullptr);
        return glDrawArraysInstanced(GL_TRIANGLES, call.firstVertex, call.vertices, call.instances);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, call.indices->name);
    if (call.command != nullptr) return glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(call.firstVertex * sizeof(GLuint));
    glDrawElementsInstanced(GL_TRIANGLES, call.vertices, GL_UNSIGNED_INT, offset, call.instances);
}

}  // namespace

Object* createProgram(const char* first, const char* fragment) {
    auto program = std::make_unique<GlProgram>();
    const bool draws = fragment != nullptr;
    const std::array shaders = {
        program->attach(draws ? GL_VERTEX_SHADER : GL_COMPUTE_SHADER, first, BuildError::FirstShader),
        draws ? program->attach(GL_FRAGMENT_SHADER, fragment, BuildError::FragmentShader) : 0};
    if (program->error != BuildError::None) return program.release();
    glLinkProgram(program->name);
    // The driver keeps an attached shader's syntax tree, which under Mesa is megabytes.
    for (const GLuint shader : shaders) {
        if (shader != 0) glDetachShader(program->name, shader);
    }
    program->check(program->name, glGetProgramiv, GL_LINK_STATUS, glGetProgramInfoLog, BuildError::Link);
    return program.release();
}

BuildError buildErrorOf(const Object* program, char* log, std::size_t room) {
    const auto& built = *static_cast<const GlProgram*>(program);
    log[built.log.copy(log, room - 1)] = 0;
    return built.error;
}

void useProgram(const Object* program) {
    programInUse = program->name;
    glUseProgram(programInUse);
}

void setInteger(const char* uniform, int value) {
    glUniform1i(glGetUniformLocation(programInUse, uniform), value);
}

void setFloats(const char* uniform, const float* values, int width, int count) {
    const std::array setters = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    setters[width - 1](glGetUniformLocation(programInUse, uniform), count, values);
}

void setUniformBlock(const char* block, int slot) {
    const GLuint index = glGetUniformBlockIndex(programInUse, block);
    if (index != GL_INVALID_INDEX) glUniformBlockBinding(programInUse, index, slot);
}

void dispatchGroups(const char* label, std::uint32_t across, std::uint32_t down) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, label);
    glDispatchCompute(across, down, 1);
    glPopDebugGroup();
}

void dispatchIndirect(const char* label, const Object* groups, std::size_t offset) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, label);
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, groups->name);
    glDispatchComputeIndirect(static_cast<GLintptr>(offset));
    glPopDebugGroup();
}

void barrier() {
    glMemoryBarrier(kConsumers);
}

void drawTriangles(const DrawCall* call) {
    setState(*call);
    issue(*call);
    // These two would also limit clears and copies.
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
}

}  // namespace murmur::device
