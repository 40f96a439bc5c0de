#include "io/picture.h"

#include <png.h>

#include <memory>

#include "base/error.h"

namespace murmur {

void writePng(const OutputPath& path, const Picture& picture, const Closing& closing) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.width;
    image.height = picture.height;
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    // Left uninitialised, the pages that the PNG does not need are never touched.
    const auto bytes = std::make_unique_for_overwrite<char[]>(size);
    if (png_image_write_to_memory(&image, bytes.get(), &size, 0, picture.pixels.data(), 0, nullptr) == 0) {
        throw RunError("cannot write {}: {}", path.path().string(), image.message);
    }
    writeFile(path, {bytes.get(), size}, closing);
}

}  // namespace murmur
