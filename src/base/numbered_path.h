#pragma once

#include <optional>

#include "base/files.h"

namespace murmur {

/// A file name with a placeholder for a number, as in "frame%04d.png". Any other '%' is literal text, and so
/// is a "%d" that begins a word, as in "50%done.png".
class NumberedPath {
public:
    static std::optional<NumberedPath> parse(const Path& path);
    [[nodiscard]] Path operator()(std::uint64_t number) const;
    /// Returns whether the pattern produces this file name for some number.
    [[nodiscard]] bool gives(const Path& filename) const;

private:
    Path folder_;
    std::string before_;
    std::string after_;
    int digits_ = 0;
};

}  // namespace murmur
