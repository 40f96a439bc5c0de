#include "app/files/thumbnails.h"

#include "base/embedded.h"

namespace murmur {
namespace {

/// This matches the size of the images in assets/thumbnails.
constexpr glm::ivec2 kThumbnailPixels(352, 198);

Path thumbnailPath(const Path& sceneFile) {
    return sceneFile.string() + ".png";
}

}  // namespace

void writeThumbnail(const Path& sceneFile, const Viewport& viewport) {
    if (viewport.picture().format().width == 0) return;
    writePng(OutputGuard().claim(thumbnailPath(sceneFile)),
             thumbnailOf(viewport.capture(), kThumbnailPixels.x, kThumbnailPixels.y));
}

std::optional<Picture> readThumbnail(const std::string& source) {
    if (const auto builtin = findEmbedded(fmt::format("assets/thumbnails/{}.jpg", source)))
        return decodePicture(*builtin);
    try {
        return thumbnailOf(decodePicture(readFile(thumbnailPath(source), 16)), kThumbnailPixels.x,
                           kThumbnailPixels.y);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

Path unfinishedRulePath(const Path& sceneFile) {
    return sceneFile.string() + ".glsl";
}

void removeWithThumbnail(const Path& sceneFile) {
    std::filesystem::remove(sceneFile);
    std::filesystem::remove(thumbnailPath(sceneFile));
    std::filesystem::remove(unfinishedRulePath(sceneFile));
}

}  // namespace murmur
