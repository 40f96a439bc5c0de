#include "gl/program.h"

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "base/text.h"

namespace murmur::gl {
namespace {

using Log = std::array<char, 4096>;

GLuint compile(const std::string& file, const ShaderSource& source) {
    const GLuint shader = glCreateShader(file.ends_with(".comp")   ? GL_COMPUTE_SHADER
                                         : file.ends_with(".vert") ? GL_VERTEX_SHADER
                                                                   : GL_FRAGMENT_SHADER);
    const char* text = source.text.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled != 0) return shader;
    Log log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader);
    throw ShaderRejected("{} does not compile:\n{}", file, source.explain(log.data()));
}

}  // namespace

std::string ShaderRejected::summary() const {
    const std::vector<std::string_view> lines = split(what(), '\n');
    return lines.size() < 2 ? what() : fmt::format("{} {}", lines[0], lines[1]);
}

GLuint Program::build(const ShaderLibrary& library) const {
    const GLuint program = glCreateProgram();
    try {
        std::vector<GLuint> shaders;
        for (const std::string& file : recipe_.files) {
            shaders.push_back(compile(file, library.assemble(file, recipe_)));
            glAttachShader(program, shaders.back());
            glDeleteShader(shaders.back());
        }
        glLinkProgram(program);
        // The driver keeps an attached shader's syntax tree, which under Mesa is megabytes.
        for (const GLuint shader : shaders) glDetachShader(program, shader);
        GLint linked = 0;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked != 0) return program;
        Log log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        throw ShaderRejected("{} does not link:\n{}", recipe_.files.front(), log.data());
    } catch (...) {
        glDeleteProgram(program);
        throw;
    }
}

void Program::use() {
    if (builtVersion_ != library_.version()) {
        try {
            glDeleteProgram(std::exchange(name_, build(library_)));
        } catch (const std::runtime_error& error) {
            if (!library_.survivesErrors) throw;
            library_.lastError = error.what();
            if (name_ == 0) name_ = build(ShaderLibrary());
        }
        builtVersion_ = library_.version();
    }
    glUseProgram(name_);
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(glGetUniformLocation(name_, uniform), value);
}

void Program::set(const char* uniform, float value) const {
    glUniform1f(glGetUniformLocation(name_, uniform), value);
}

void Program::set(const char* uniform, const glm::vec2& value) const {
    glUniform2fv(glGetUniformLocation(name_, uniform), 1, &value[0]);
}

void Program::set(const char* uniform, const glm::vec3& value) const {
    glUniform3fv(glGetUniformLocation(name_, uniform), 1, &value[0]);
}

void Program::set(const char* uniform, const glm::vec4& value) const {
    glUniform4fv(glGetUniformLocation(name_, uniform), 1, &value[0]);
}

void Program::set(const char* uniform, std::span<const glm::vec4> values) const {
    glUniform4fv(glGetUniformLocation(name_, uniform), static_cast<GLsizei>(values.size()), &values[0][0]);
}

void Program::setBlock(const char* block, int binding) const {
    const GLuint index = glGetUniformBlockIndex(name_, block);
    if (index != GL_INVALID_INDEX) glUniformBlockBinding(name_, index, binding);
}

}  // namespace murmur::gl
