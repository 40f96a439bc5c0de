#pragma once

#include <glad/gl.h>

#include <glm/fwd.hpp>
#include <span>

#include "base/error.h"
#include "gl/shader_source.h"

namespace murmur::gl {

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
    ~Program() { glDeleteProgram(name_); }

    void use();
    [[nodiscard]] GLuint name() const { return name_; }

    /// These set a uniform of the program in use.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const glm::vec2& value) const;
    void set(const char* uniform, const glm::vec3& value) const;
    void set(const char* uniform, const glm::vec4& value) const;
    void set(const char* uniform, std::span<const glm::vec4> values) const;
    void setBlock(const char* block, int binding) const;

private:
    [[nodiscard]] GLuint build(const ShaderLibrary& library) const;

    ShaderLibrary& library_;
    ProgramRecipe recipe_;
    GLuint name_ = 0;
    int builtVersion_ = -1;
};

}  // namespace murmur::gl
