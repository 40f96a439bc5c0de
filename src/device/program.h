#pragma once

#include <glm/fwd.hpp>
#include <span>

#include "base/error.h"
#include "device/calls.h"
#include "device/shader_source.h"
#include "platform/non_copyable.h"

namespace murmur::device {

/// The driver failed to compile or link a program.
class ShaderRejected : public RunError {
public:
    using RunError::RunError;
    /// Returns one line that includes the compiler's first error.
    [[nodiscard]] std::string summary() const;
};

/// A shader program, built on first use and again after its shaders are edited. With `survivesErrors`, an
/// edit that does not build leaves the working program in place, or the built-in one if there was none yet.
class Program : NonCopyable {
public:
    Program(ShaderLibrary& library, ProgramRecipe recipe) : library_(library), recipe_(std::move(recipe)) {}

    /// Starts a build if need be, and returns whether use() would not have to wait for it.
    bool isReady();
    void use();
    [[nodiscard]] const Object* object() const { return program_.get(); }

    /// These set a uniform of the program in use.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const glm::vec2& value) const;
    void set(const char* uniform, const glm::vec3& value) const;
    void set(const char* uniform, const glm::vec4& value) const;
    void set(const char* uniform, std::span<const glm::vec4> values) const;
    void setBlock(const char* block, int binding) const;

private:
    struct Build {
        Handle program;
        std::vector<ShaderSource> sources;
    };

    [[nodiscard]] Build startBuild(const ShaderLibrary& library) const;
    [[nodiscard]] Handle finishBuild(Build build) const;

    ShaderLibrary& library_;
    ProgramRecipe recipe_;
    Handle program_;
    Build early_;  ///< The build that isReady() started.
    int builtVersion_ = -1;
};

}  // namespace murmur::device
