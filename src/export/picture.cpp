#include "export/picture.h"

#include <png.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "base/error.h"

namespace murmur {
namespace {

/// libpng's simplified API treats 16-bit data as linear and premultiplied, so this uses the full API.
class PngWriter : NonCopyable {
public:
    using Sink = std::function<void(std::string_view)>;

    PngWriter(std::string name, Sink sink) : name_(std::move(name)), sink_(std::move(sink)) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_write_fn(png_, this, writeBytes, [](png_structp) {});
    }
    ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

    void write(const Picture& picture) {
        const PixelFormat format = picture.format;
        png_set_IHDR(png_, info_, picture.width, picture.height, format.bits,
                     format.hasAlpha ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
        png_write_info(png_, info_);
        if (std::endian::native == std::endian::little) png_set_swap(png_);
        for (int row = 0; row < picture.height; ++row)
            png_write_row(png_, &picture.pixels[format.bytes() * picture.width * row]);
        png_write_end(png_, nullptr);
    }

private:
    static void writeBytes(png_structp png, png_bytep bytes, std::size_t size) {
        static_cast<PngWriter*>(png_get_io_ptr(png))->sink_({reinterpret_cast<const char*>(bytes), size});
    }
    [[noreturn]] static void fail(png_structp png, const char* message) {
        throw RunError("cannot write {}: {}", static_cast<PngWriter*>(png_get_error_ptr(png))->name_,
                       message);
    }

    std::string name_;
    Sink sink_;
    png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, this, fail, nullptr);
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Picture decodePicture(std::string_view bytes) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &width, &height, nullptr, 3),
        stbi_image_free);
    if (!pixels) throw InputError("it is not a picture");
    Picture picture(width, height);
    std::copy_n(pixels.get(), picture.pixels.size(), picture.pixels.begin());
    return picture;
}

Picture thumbnailOf(const Picture& picture, int width, int height) {
    const double scale =
        std::min(static_cast<double>(picture.width) / width, static_cast<double>(picture.height) / height);
    const auto spanOf = [&](int pixel, int side, int wholeSide) {
        const double start = wholeSide / 2.0 + (pixel - side / 2.0) * scale;
        const int first = std::clamp(static_cast<int>(start), 0, wholeSide - 1);
        return std::pair(first, std::clamp(static_cast<int>(start + scale), first + 1, wholeSide));
    };
    Picture small(width, height);
    for (int index = 0; index < width * height; ++index) {
        const auto [left, right] = spanOf(index % width, width, picture.width);
        const auto [top, bottom] = spanOf(index / width, height, picture.height);
        std::array<int, 3> sums{};
        for (int y = top; y < bottom; ++y) {
            for (int at = 3 * left; at < 3 * right; ++at)
                sums[at % 3] += picture.pixels[std::size_t{3} * picture.width * y + at];
        }
        for (int channel = 0; channel < 3; ++channel)
            small.pixels[3 * index + channel] = sums[channel] / ((right - left) * (bottom - top));
    }
    return small;
}

void writePng(const OutputPath& path, const Picture& picture, const Closing& closing) {
    OutputFile file(path);
    PngWriter(path.path().string(), [&](std::string_view bytes) { file.write(bytes); }).write(picture);
    file.commit(closing);
}

std::string encodePng(const Picture& picture) {
    std::string whole;
    PngWriter("a picture", [&](std::string_view bytes) { whole += bytes; }).write(picture);
    return whole;
}

}  // namespace murmur
