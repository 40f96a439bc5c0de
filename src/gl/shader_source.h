#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace murmur::gl {

/// What to build: a .comp file, or a .vert and a .frag.
struct ProgramRecipe {
    std::vector<std::string> files;
    std::string preamble;  ///< Goes first in each, and starts with #version.
    std::string model{};   ///< The file that `#include MODEL_FILE` stands for.
    std::string rule{};    ///< The text that `#include USER_RULE` stands for.
};

/// GLSL with its #include lines resolved.
struct ShaderSource {
    std::string text;
    std::vector<std::string> files;  ///< By the number that #line gives each.

    /// A driver's log with file numbers turned into names.
    [[nodiscard]] std::string explain(const std::string& log) const;
    /// The text, with a comment that names each file in place of its #line.
    [[nodiscard]] std::string forReading() const;
};

/// Where shaders come from: a folder being edited, for the files that it has, or else the program itself.
class ShaderLibrary {
public:
    ShaderLibrary() = default;
    /// Throws InputError unless the folder holds at least one of the shaders.
    explicit ShaderLibrary(Path folder);

    /// Each file is included once.
    [[nodiscard]] ShaderSource assemble(const std::string& name, const ProgramRecipe& recipe) const;

    /// True once after each change to the folder. Programs are then built again on their next use.
    bool wasEdited();
    [[nodiscard]] int version() const { return version_; }

    /// Whether the folder's copy of a shader that steps the flock differs from the program's own.
    [[nodiscard]] bool rulesAreEdited() const { return rulesAreEdited_; }
    /// The folder's shaders.
    [[nodiscard]] std::vector<Path> files() const;

    /// Whether a shader that does not build is noted in `lastError`, in place of an exception.
    bool survivesErrors = false;
    /// Why the latest edit did not build, or empty.
    std::string lastError;

private:
    void append(ShaderSource& source, const std::string& name, const ProgramRecipe& recipe) const;
    [[nodiscard]] std::string textOf(const std::string& name) const;
    [[nodiscard]] std::size_t fingerprint() const;
    [[nodiscard]] bool findEditedRules() const;

    Path folder_;
    std::size_t seen_ = 0;
    int version_ = 0;
    bool rulesAreEdited_ = false;
};

}  // namespace murmur::gl
