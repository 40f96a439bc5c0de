#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace murmur {

struct EmbeddedFile {
    std::string_view path;  ///< Relative to the repository root, such as "shaders/sim/step.comp".
    std::string_view bytes;
};

constexpr std::string_view kEmbeddedTypeface = "third_party/inter/Inter-Medium.otf";

/// This is defined in a source file that the build generates.
std::span<const EmbeddedFile> embeddedFiles();

inline std::optional<std::string_view> findEmbedded(std::string_view path) {
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.path == path) return file.bytes;
    }
    return std::nullopt;
}

}  // namespace murmur
