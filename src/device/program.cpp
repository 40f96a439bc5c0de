#include "device/program.h"

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "base/text.h"
#include "device/buffer.h"

namespace murmur::device {

std::string ShaderRejected::summary() const {
    const std::vector<std::string_view> lines = split(what(), '\n');
    return lines.size() < 2 ? what() : fmt::format("{} {}", lines[0], lines[1]);
}

Program::Build Program::startBuild(const ShaderLibrary& library) const {
    Build build;
    for (const std::string& file : recipe_.files) build.sources.push_back(library.assemble(file, recipe_));
    const char* fragment = build.sources.size() > 1 ? build.sources[1].text.c_str() : nullptr;
    build.program.reset(createProgram(build.sources[0].text.c_str(), fragment));
    return build;
}

Handle Program::finishBuild(Build build) const {
    await(build.program);
    std::array<char, 4096> log{};
    const BuildError error = buildErrorOf(build.program.get(), log.data(), log.size());
    if (error == BuildError::None) return std::move(build.program);
    if (error == BuildError::Link)
        throw ShaderRejected("{} does not link:\n{}", recipe_.files.front(), log.data());
    const std::size_t stage = error == BuildError::FirstShader ? 0 : 1;
    throw ShaderRejected("{} does not compile:\n{}", recipe_.files[stage],
                         build.sources[stage].explain(log.data()));
}

bool Program::isReady() {
    if (builtVersion_ == library_.version()) return true;
    if (!early_.program) early_ = startBuild(library_);
    return isDone(early_.program.get());
}

void Program::use() {
    if (builtVersion_ != library_.version()) {
        try {
            program_ = finishBuild(early_.program ? std::exchange(early_, {}) : startBuild(library_));
        } catch (const std::runtime_error& error) {
            if (!library_.survivesErrors) throw;
            library_.lastError = error.what();
            if (!program_) program_ = finishBuild(startBuild(ShaderLibrary()));
        }
        builtVersion_ = library_.version();
    }
    useProgram(program_.get());
}

// These are members so that they can be called only on a program that the caller has at hand.
// NOLINTBEGIN(readability-convert-member-functions-to-static)

void Program::set(const char* uniform, int value) const {
    setInteger(uniform, value);
}

void Program::set(const char* uniform, float value) const {
    setFloats(uniform, &value, 1, 1);
}

void Program::set(const char* uniform, const glm::vec2& value) const {
    setFloats(uniform, &value[0], 2, 1);
}

void Program::set(const char* uniform, const glm::vec3& value) const {
    setFloats(uniform, &value[0], 3, 1);
}

void Program::set(const char* uniform, const glm::vec4& value) const {
    setFloats(uniform, &value[0], 4, 1);
}

void Program::set(const char* uniform, std::span<const glm::vec4> values) const {
    setFloats(uniform, &values[0][0], 4, static_cast<int>(values.size()));
}

void Program::setBlock(const char* block, int binding) const {
    setUniformBlock(block, binding);
}

// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace murmur::device
