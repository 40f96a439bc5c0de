#include "recording/codec.h"

#include "base/files.h"

namespace murmur {

std::string PortableNames::nameOf(const std::string& path) {
    if (const auto known = byPath_.find(path); known != byPath_.end()) return known->second;
    const Path file = Path(path).filename();
    std::string name = file.string();
    for (int number = 2; name.empty() || taken_.contains(name); ++number)
        name = fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string());
    taken_.insert(name);
    byPath_[path] = name;
    return name;
}

void PortableNames::rename(Assignment& change) {
    auto* path = std::get_if<std::string>(&change.value);
    if (path != nullptr && !path->empty() && Scene::parameterSetBy(change).kind == Kind::File)
        *path = nameOf(*path);
}

Scene PortableNames::of(Scene scene) {
    if (scene.attachments.empty()) return scene;
    scene.renameFiles(
        [&](const Parameter&, const std::string& path, std::optional<std::size_t>) { return nameOf(path); });
    for (const auto& [path, content] : std::exchange(scene.attachments, {}))
        scene.attachments[nameOf(path)] = content;
    return scene;
}

Command PortableNames::of(Command command) {
    if (auto* set = std::get_if<SetValues>(&command)) {
        for (Assignment& change : set->changes) rename(change);
    }
    if (auto* attach = std::get_if<Attach>(&command)) rename(attach->file);
    if (auto* load = std::get_if<LoadScene>(&command)) load->scene = of(std::move(load->scene));
    return command;
}

}  // namespace murmur
