#include "import/images.h"

#include <libexif/exif-data.h>

#include "base/bytes.h"

namespace murmur {
namespace {

/// Returns a PNG's EXIF data in the form that a JPEG has, because libexif only finds it in that form.
std::string exifOfPng(std::string_view file) {
    constexpr std::size_t kChunkFrame = 12;
    for (file.remove_prefix(8); file.size() >= kChunkFrame;) {
        const std::size_t size = bigEndianAt(file, 0);
        if (file.substr(4, 4) == "eXIf") return std::string("Exif\0\0", 6).append(file.substr(8, size));
        file.remove_prefix(std::min(size + kChunkFrame, file.size()));
    }
    return "";
}

/// Returns the EXIF orientation, from 1 to 8.
int orientationIn(std::string_view bytes) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()),
        exif_data_unref);
    const ExifEntry* entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

}  // namespace

void applyOrientation(std::string_view file, GreyImage& image) {
    const int orientation =
        file.starts_with("\x89PNG") ? orientationIn(exifOfPng(file)) : orientationIn(file);
    if (orientation < 2 || orientation > 8) return;
    const bool transposes = orientation >= 5;
    const bool mirrorsAcross = orientation % 4 >= 2;
    const bool mirrorsDown = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
    const std::size_t storedWidth = image.width;
    if (transposes) std::swap(image.width, image.height);
    const auto turn = [&](auto& planes) {
        const auto stored = planes;
        const int count = image.width * image.height;
        for (int at = 0; at < std::ssize(stored); ++at) {
            const int shown = at % count;
            const int x = mirrorsAcross ? image.width - 1 - shown % image.width : shown % image.width;
            const int y = mirrorsDown ? image.height - 1 - shown / image.width : shown / image.width;
            planes[at] = stored[at - shown + (transposes ? x * storedWidth + y : y * storedWidth + x)];
        }
    };
    for (GreyImage::Levels* levels : {&image.pixels, &image.walls, &image.elevations}) turn(*levels);
    turn(image.colors);
}

}  // namespace murmur
