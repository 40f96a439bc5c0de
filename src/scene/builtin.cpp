#include "scene/builtin.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/files.h"
#include "base/text.h"
#include "scene/toml_file.h"

namespace murmur {

const std::vector<BuiltinScene>& builtinScenes() {
    static const std::vector<BuiltinScene> scenes = [] {
        std::vector<BuiltinScene> found;
        for (const EmbeddedFile& file : embeddedFiles()) {
            if (!file.path.starts_with("assets/scenes/")) continue;
            const std::string_view comment = file.bytes.substr(1, file.bytes.find('\n'));
            const BuiltinScene scene{Path(file.path).stem().string(), std::string(trimmed(comment)),
                                     file.bytes};
            found.insert(scene.name == kDefaultScene ? found.begin() : found.end(), scene);
        }
        return found;
    }();
    return scenes;
}

const BuiltinScene* findBuiltinScene(std::string_view name) {
    for (const BuiltinScene& scene : builtinScenes()) {
        if (scene.name == lowercase(name)) return &scene;
    }
    return nullptr;
}

SharedRule firstRule() {
    const BuiltinScene& owner = *findBuiltinScene("reynolds");
    return readScene(std::string(owner.toml), owner.name).scene.rule();
}

std::vector<std::string> builtinSceneNames() {
    std::vector<std::string> names;
    for (const BuiltinScene& scene : builtinScenes()) names.push_back(scene.name);
    return names;
}

}  // namespace murmur
