#pragma once

#include <functional>

#include "base/files.h"
#include "scene/value.h"

namespace murmur {

inline constexpr std::array kPictureExtensions = {".png", ".jpg", ".jpeg", ".pgm",
                                                  ".ppm", ".bmp", ".tga",  ".gif"};

/// A question for the file browser.
struct FileRequest {
    std::string title;
    /// In lower case, with their dots. A name to save under gets the first, if it has none of them.
    Names extensions;
    /// If it throws, the browser stays open and shows why.
    std::function<void(const Path&)> use;
    /// A file to save to; or a bare name, which gets a free number. Empty to open a file.
    Path suggestion{};
};

}  // namespace murmur
