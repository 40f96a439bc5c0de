#include "source/scene_files.h"

#include "base/text.h"
#include "export/picture.h"
#include "import/images.h"
#include "import/meshes.h"
#include "scene/toml_file.h"
#include "source/sound_tracks.h"
#include "tables/start_csv.h"

namespace murmur {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kLargestImageMiB = 2047;
constexpr std::uint64_t kLargestCsvMiB = 8192;
constexpr std::uint64_t kLargestRuleMiB = 1;
constexpr std::uint64_t kLargestFontMiB = 256;

bool needsColors(const Parameter& parameter) {
    return parameter.isUniform() || parameter.index == key::shape_image.index;
}

bool hasColors(const Scene& scene, const std::string& name) {
    const auto* image = scene.attachedAs<GreyImage>(name);
    return image != nullptr && !image->colors.empty();
}

std::string pngOfColors(const GreyImage& image) {
    const std::size_t count = image.pixels.size();
    const bool isDeep = image.colors.size() > count;
    Picture picture(image.width, image.height, {true, isDeep ? 16 : 8});
    std::uint8_t* next = picture.pixels.data();
    for (std::size_t index = 0; index < count; ++index) {
        for (int shift = 0; shift < 32; shift += 8) {
            // Every supported machine has its low byte first.
            if (isDeep) *next++ = static_cast<std::uint8_t>(image.colors[count + index] >> shift);
            *next++ = static_cast<std::uint8_t>(image.colors[index] >> shift);
        }
    }
    return encodePng(picture);
}

Attachment readAttachment(const Parameter& parameter, const Path& path, const Notify& notify,
                          const Scene& scene) {
    if (parameter.index == key::flock_start_file.index)
        return decodeStartTable(readFile(path, kLargestCsvMiB), path.string(), scene, notify);
    if (parameter.index == key::rule_file.index)
        return compileRule(readFile(path, kLargestRuleMiB), path.string());
    if (parameter.index == key::shape_font.index) {
        if (!path.has_extension() && !std::filesystem::exists(path))
            throw InputError("shape.font takes the path of a .ttf or .otf file, and there is none at {}",
                             path.string());
        const auto font = std::make_shared<const std::string>(readFile(path, kLargestFontMiB));
        at(path.string(), [&] { requireFont(*font); });
        return Typeface{font, {}};
    }
    if (parameter.name == "mesh" && !parameter.isUniform()) return readMesh(path);
    // One file may serve several keys.
    const bool keepsColors = needsColors(parameter) || hasColors(scene, platform::absolute(path).string());
    const std::string bytes = readFile(path, kLargestImageMiB);
    return at(path.string(), [&] {
        const auto tell = [&](const std::string& text) { notify(path.string() + ": " + text); };
        return extensionOf(path) == ".svg" ? decodeSvg(bytes, keepsColors, tell)
                                           : decodeImage(bytes, keepsColors);
    });
}

/// Returns an extension and the bytes of a file that the key would read back as the same content.
std::pair<const char*, std::string> fileOf(const Attachment& content, const Parameter& parameter,
                                           const Scene& scene) {
    if (const auto* table = std::get_if<StartTable>(&content)) return {".csv", encodeStartTable(*table)};
    if (const auto* mesh = std::get_if<Mesh>(&content)) return {".obj", encodeMesh(*mesh)};
    if (const auto* rule = std::get_if<SharedRule>(&content)) return {".glsl", std::string(rule->text())};
    const auto& image = std::get<GreyImage>(content);
    if (needsColors(parameter) && !image.colors.empty()) return {".png", pngOfColors(image)};
    const bool isWalls = parameter.index != key::terrain_image.index;
    return {".pgm",
            encodeImage(image.width, image.height,
                        isWalls ? image.asWalls() : image.asHeights(scene[key::terrain_encoding] != "grey"))};
}

/// Writes a copy of a file, or reuses an identical copy from an earlier save.
Path copyOf(const std::string& bytes, const Path& stem, std::string_view extension, OutputGuard& guard) {
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(stem.parent_path(), unreadable)) {
        const Path& known = entry.path();
        if (known.string().starts_with(stem.string()) && extensionOf(known) == extension &&
            readStartOf(known, bytes.size() + 1) == bytes)
            return known;
    }
    const OutputPath copy = guard.claimUnused(stem, extension);
    writeFile(copy, bytes);
    return copy.path();
}

}  // namespace

Attach attachFile(const Parameter& parameter, const Path& path, const Notify& notify, const Scene& scene) {
    if (isBuiltIn(path.string())) {
        if (parameter.name != "mesh" || parameter.isUniform() || path != kKnotName)
            throw InputError("{} cannot be {}; the one built-in file is the mesh {}", parameter.key,
                             printable(path.string()), kKnotName);
        return {{parameter.key, path.string()}, std::make_shared<const Attachment>(knotMesh())};
    }
    return {{parameter.key, platform::absolute(path).string()},
            std::make_shared<const Attachment>(readAttachment(parameter, path, notify, scene))};
}

Command withStartColumns(const Scene& scene, const Command& command, const Notify& notify) {
    const Path file = scene[key::flock_start_file];
    // A name that came in a .flock file has no folder, and is never looked for on the disk.
    if (!file.is_absolute() ||
        !(std::holds_alternative<SetValues>(command) || std::holds_alternative<Attach>(command)))
        return command;
    const Scene changed = sceneAfter(scene, command);
    if (changed[key::flock_start_file] != file ||
        (changed[key::flock_start_columns] == scene[key::flock_start_columns] && !findUnreadMemory(changed)))
        return command;
    return LoadScene{
        sceneAfter(changed, attachFile(parameterOf(key::flock_start_file), file, notify, changed)), false};
}

void loadAttachments(SceneDraft& draft, const Path& folder, const Notify& notify) {
    Scene& scene = draft.scene;
    scene.renameFiles([&](const Parameter& parameter, std::string name, std::optional<std::size_t> event) {
        const auto isLoaded = [&](const std::string& given) {
            return needsColors(parameter) ? hasColors(scene, given) : scene.attachments.contains(given);
        };
        // A name without a folder came in a .flock file, and is never looked for on the disk.
        if (isLoaded(name) || (scene.attachments.contains(name) && !Path(name).is_absolute())) return name;
        // Scenes written on Windows use backslashes.
        if (std::error_code absent; !fs::exists(folder / name, absent)) std::ranges::replace(name, '\\', '/');
        const Path file = isBuiltIn(name) ? Path(name) : folder / name;
        std::string whole = isBuiltIn(name) ? name : platform::absolute(file).string();
        if (isLoaded(whole)) return whole;
        const std::string& place = event ? draft.eventPlaces.at(*event) : draft.places[parameter.key];
        scene.attachments[whole] =
            at(place, [&] { return attachFile(parameter, file, notify, scene).content; });
        return whole;
    });
    // The start file may have been read before the rule that says which memory to look for.
    if (const std::string file = scene[key::flock_start_file];
        Path(file).is_absolute() && findUnreadMemory(scene))
        scene.attachments[file] =
            attachFile(parameterOf(key::flock_start_file), file, ignoreNotice, scene).content;
}

void saveScene(const OutputPath& path, Scene scene, NamedFiles files, OutputGuard& guard) {
    const Path folder = platform::absolute(path.path()).parent_path();
    const SharedRule rule = scene.rule();
    // Many obstacles may share one mesh.
    std::map<std::pair<std::string, int>, std::string> copies;
    scene.renameFiles(
        [&](const Parameter& parameter, const std::string& name, std::optional<std::size_t> /*event*/) {
            if (std::error_code absent; files == NamedFiles::Refer && fs::exists(name, absent))
                return fs::proximate(name, folder).string();
            if (isBuiltIn(name) || parameter.index == key::shape_font.index) return name;
            std::string& copyName = copies[{name, parameter.index}];
            if (!copyName.empty()) return copyName;
            const auto [extension, bytes] = fileOf(*scene.attachments.at(name), parameter, scene);
            const Path stem = folder / fmt::format("{}-{}", path.path().stem().string(), parameter.group);
            copyName = copyOf(bytes, stem, extension, guard).filename().string();
            return copyName;
        });
    // A copy of the start file has murmur's own columns.
    if (std::ranges::any_of(
            copies, [](const auto& copy) { return copy.first.second == key::flock_start_file.index; }))
        scene.unset(parameterOf(key::flock_start_columns));
    scene.tracks = withSoundsNamed(scene.tracks, [&](const Path& file) {
        std::error_code absent;
        return files == NamedFiles::Refer && fs::exists(file, absent) ? fs::proximate(file, folder) : Path();
    });
    // The writer finds a rule's uniforms through the name of its file, which has just changed.
    if (const std::string& name = scene[key::rule_file]; !name.empty())
        scene.attachments[name] = std::make_shared<const Attachment>(rule);
    writeFile(path, writeScene(scene, SceneStyle::Tidy));
}

}  // namespace murmur
