#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/value.h"

namespace murmur {

constexpr std::string_view kDefaultScene = "valleys";

struct BuiltinScene {
    std::string name;
    std::string summary;  ///< This is the file's first comment.
    std::string_view toml;
};

/// Returns the scenes in assets/scenes, with the default first and the rest in order of name.
const std::vector<BuiltinScene>& builtinScenes();
const BuiltinScene* findBuiltinScene(std::string_view name);
std::vector<std::string> builtinSceneNames();
/// Returns the starter rule: separation, alignment and cohesion, with the default model's default values.
SharedRule firstRule();

}  // namespace murmur
