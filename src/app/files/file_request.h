#pragma once

#include <functional>

#include "base/files.h"
#include "scene/value.h"

namespace murmur {

inline constexpr std::array kPictureExtensions = {".png", ".jpg", ".jpeg", ".svg", ".pgm",
                                                  ".ppm", ".bmp", ".tga",  ".gif"};

/// A request for the file browser to choose a file.
struct FileRequest {
    std::string title;
    /// These are in lower case and include the dot. The first is appended to a save name that has none.
    Names extensions;
    /// This receives the chosen path. If it throws, the browser stays open and shows the error.
    std::function<void(const Path&)> use;
    /// This is the path to save to, or a bare name that gets an unused number. It is empty to open a file.
    Path suggestion{};
};

}  // namespace murmur
