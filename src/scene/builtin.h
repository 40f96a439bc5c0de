#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/value.h"

namespace murmur {

constexpr std::string_view kDefaultScene = "valleys";

struct BuiltinScene {
    std::string name;
    std::string summary;  ///< The file's first comment.
    std::string_view toml;
};

/// The files of assets/scenes: the default first, then by name.
const std::vector<BuiltinScene>& builtinScenes();
const BuiltinScene* findBuiltinScene(std::string_view name);
std::vector<std::string> builtinSceneNames();
/// Separation, alignment and cohesion, with the defaults of the first model.
SharedRule firstRule();

}  // namespace murmur
