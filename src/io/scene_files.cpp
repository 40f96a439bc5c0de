#include "io/scene_files.h"

#include "io/image_reader.h"
#include "io/mesh_reader.h"
#include "io/start_csv.h"
#include "scene/toml_writer.h"

namespace murmur {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kLargestImageMiB = 2047;
constexpr std::uint64_t kLargestCsvMiB = 8192;
constexpr std::uint64_t kLargestMeshMiB = 64;
constexpr std::uint64_t kLargestRuleMiB = 1;

Attachment readAttachment(const Parameter& parameter, const Path& path, const Notify& notify) {
    if (parameter.index == key::flock_start_file.index)
        return decodeStartTable(readFile(path, kLargestCsvMiB), path.string(), notify);
    if (parameter.index == key::rule_file.index)
        return compileRule(readFile(path, kLargestRuleMiB), path.string());
    const bool isMesh = parameter.name == "mesh";
    std::string bytes = readFile(path, isMesh ? kLargestMeshMiB : kLargestImageMiB);
    return at(path.string(), [&]() -> Attachment {
        if (isMesh) return decodeMesh(std::move(bytes));
        return decodeImage(bytes);
    });
}

/// An extension, and a file that the key would read as the same content.
std::pair<const char*, std::string> fileOf(const Attachment& content, const Parameter& parameter,
                                           const Scene& scene) {
    if (const auto* table = std::get_if<StartTable>(&content)) return {".csv", encodeStartTable(*table)};
    if (const auto* mesh = std::get_if<Mesh>(&content)) return {".obj", encodeMesh(*mesh)};
    if (const auto* rule = std::get_if<SharedRule>(&content)) return {".glsl", std::string(rule->text())};
    const auto& image = std::get<GreyImage>(content);
    const bool isWalls = parameter.index == key::avoid_image.index;
    return {".pgm",
            encodeImage(image.width, image.height,
                        isWalls ? image.asWalls() : image.asHeights(scene[key::terrain_encoding] != "grey"))};
}

}  // namespace

Attach attachFile(const Parameter& parameter, const Path& path, const Notify& notify) {
    return {{parameter.key, fs::absolute(path).string()},
            std::make_shared<const Attachment>(readAttachment(parameter, path, notify))};
}

void loadAttachments(SceneDraft& draft, const Path& folder, const Notify& notify) {
    Scene& scene = draft.scene;
    scene.renameFiles([&](const Parameter& parameter, std::string name, std::optional<std::size_t> event) {
        if (scene.attachments.contains(name)) return name;
        // Scenes written on Windows use backslashes.
        if (std::error_code absent; !fs::exists(folder / name, absent)) std::ranges::replace(name, '\\', '/');
        std::string whole = fs::absolute(folder / name).string();
        if (scene.attachments.contains(whole)) return whole;
        const std::string& place = event ? draft.eventPlaces.at(*event) : draft.places[parameter.key];
        scene.attachments[whole] =
            at(place, [&] { return attachFile(parameter, folder / name, notify).content; });
        return whole;
    });
}

void saveScene(const OutputPath& path, Scene scene, NamedFiles files, OutputGuard& guard) {
    const Path folder = fs::absolute(path.path()).parent_path();
    scene.renameFiles(
        [&](const Parameter& parameter, const std::string& name, std::optional<std::size_t> /*event*/) {
            if (std::error_code absent; files == NamedFiles::Refer && fs::exists(name, absent))
                return fs::proximate(name, folder).string();
            const auto [extension, bytes] = fileOf(*scene.attachments.at(name), parameter, scene);
            const OutputPath copy = guard.claimUnused(
                folder / fmt::format("{}-{}", path.path().stem().string(), parameter.group), extension);
            writeFile(copy, bytes);
            return copy.path().filename().string();
        });
    writeFile(path, writeScene(scene, SceneStyle::Tidy));
}

}  // namespace murmur
