#include "show/presets.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/builtin.h"

namespace murmur {

Path userFolder() {
    const Path folder = platform::dataFolder();
    if (folder.empty()) throw RunError("there is no folder for presets and unsaved edits; set HOME");
    return folder / "murmur";
}

Path presetsFolder() {
    return userFolder() / "presets";
}

std::vector<Path> scenesIn(const Path& folder) {
    std::vector<Path> files;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
        const std::string extension = extensionOf(entry.path());
        const bool isHidden = entry.path().filename().string().starts_with('.');
        if (!isHidden && (extension == ".toml" || extension == ".flock")) files.push_back(entry.path());
    }
    std::ranges::sort(files, {}, [](const Path& file) { return lowercase(file.stem().string()); });
    return files;
}

std::vector<Path> presetFiles() {
    return platform::dataFolder().empty() ? std::vector<Path>() : scenesIn(presetsFolder());
}

std::string sceneNamed(std::string_view name) {
    if (const BuiltinScene* builtin = findBuiltinScene(name)) return builtin->name;
    for (const Path& file : presetFiles()) {
        if (lowercase(file.stem().string()) == lowercase(name)) return file.string();
    }
    return "";
}

std::string resolveSource(const std::string& source, const Path& folder) {
    if (findBuiltinScene(source) != nullptr) return source;
    if (std::error_code absent; std::filesystem::is_regular_file(folder / source, absent))
        return (folder / source).string();
    if (std::string preset = sceneNamed(source); !preset.empty()) return preset;
    // A bare name is left as it is, so that the error reports an unknown scene rather than a missing file.
    return Path(source).has_extension() ? (folder / source).string() : source;
}

Path pathOfPreset(std::string_view name) {
    constexpr std::size_t kLongestPresetName = 40;
    // At least one system forbids each of these characters in a file name.
    constexpr std::string_view kForbidden = R"(/\:*?"<>|)";
    if (name.empty() || name.starts_with('.') || name.find_first_of(kForbidden) != std::string_view::npos ||
        !isUtf8(name, kLongestPresetName) || printable(name, name.size()) != name)
        throw InputError("give the preset a name of 1 to {} characters, without {} or a dot in front",
                         kLongestPresetName, kForbidden);
    if (findBuiltinScene(name) != nullptr)
        throw InputError("'{}' is a built-in scene; give the preset another name", name);
    const Path known = sceneNamed(name);
    return extensionOf(known) == ".toml" ? known : presetsFolder() / fmt::format("{}.toml", name);
}

}  // namespace murmur
