#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace murmur::device {

/// Describes a program to build from a .comp file, or from a .vert and a .frag.
struct ProgramRecipe {
    std::vector<std::string> files;
    std::string preamble;  ///< Is prepended to each file, and starts with #version.
    std::string model{};   ///< The file that `#include MODEL_FILE` stands for.
    std::string rule{};    ///< The text that `#include USER_RULE` stands for.
};

/// GLSL with its #include lines resolved.
struct ShaderSource {
    std::string text;
    std::vector<std::string> files;  ///< Indexed by the file number encoded in #line.

    /// Returns a driver's log with its file numbers replaced by names.
    [[nodiscard]] std::string explain(const std::string& log) const;
    /// Returns the text with each #line replaced by a comment that names the file.
    [[nodiscard]] std::string forReading() const;
};

/// Supplies shader sources. Files in the user's folder, if one is given, override the embedded ones.
class ShaderLibrary {
public:
    ShaderLibrary() = default;
    /// Throws InputError unless the folder holds at least one of the shaders.
    explicit ShaderLibrary(Path folder);

    /// Resolves the #include lines of shader `name`. Each file is included only once.
    [[nodiscard]] ShaderSource assemble(const std::string& name, const ProgramRecipe& recipe) const;

    /// Returns true once after each change to the folder. Programs are then rebuilt on their next use.
    bool wasEdited();
    /// Has every program rebuilt and checked again, and every cached picture redrawn.
    void invalidate() { ++version_; }
    [[nodiscard]] int version() const { return version_; }

    /// Returns whether any shader that steps the flock differs from its embedded version.
    [[nodiscard]] bool rulesAreEdited() const { return rulesAreEdited_; }
    /// Lists the shaders in the user's folder.
    [[nodiscard]] std::vector<Path> files() const;

    /// If set, a shader that does not build is reported in `lastError` instead of by an exception.
    bool survivesErrors = false;
    /// The build error of the latest edit, or empty.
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

}  // namespace murmur::device
