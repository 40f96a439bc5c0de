#include "export/video.h"

#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace murmur {

double VideoFile::exactRate(double rate) {
    const double whole = std::round(rate * 1.001);
    const double broadcast = whole * 1000 / 1001;
    const bool isOfTelevision = whole >= 15 && (std::fmod(whole, 24) == 0 || std::fmod(whole, 15) == 0);
    return isOfTelevision && std::abs(rate - broadcast) < 0.005 ? broadcast : rate;
}

double VideoFile::parseRate(std::string_view text) {
    const std::size_t slash = text.find('/');
    const double seconds =
        slash == std::string_view::npos ? 1 : parseNumber(text.substr(slash + 1)).value_or(0);
    const double rate = seconds > 0 ? parseNumber(text.substr(0, slash)).value_or(0) / seconds : 0;
    if (rate < 0.1 || rate > 1000)
        throw InputError("must be a number or a fraction from 0.1 to 1000, not '{}'", printable(text));
    return exactRate(rate);
}

bool VideoFile::takes(const Path& path) {
    const std::string extension = extensionOf(path);
    return extension == ".mp4" || extension == ".webm" || extension == ".mov" || extension == ".gif";
}

double VideoFile::fastestRate(const Path& path) {
    // Browsers slow a GIF down if its frames are any shorter.
    return extensionOf(path) == ".gif" ? 50 : HUGE_VAL;
}

}  // namespace murmur
