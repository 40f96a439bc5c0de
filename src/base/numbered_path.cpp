#include "base/numbered_path.h"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

namespace murmur {
namespace {

bool beginsWord(std::string_view before, std::string_view after) {
    const auto isLetter = [&](std::size_t at) {
        return at < after.size() && std::isalpha(static_cast<unsigned char>(after[at])) != 0;
    };
    const bool isPercentage = !before.empty() && std::isdigit(static_cast<unsigned char>(before.back())) != 0;
    return isLetter(0) && (isPercentage || isLetter(1));
}

}  // namespace

std::optional<NumberedPath> NumberedPath::parse(const Path& path) {
    const std::string name = path.filename().string();
    for (std::size_t start = name.find('%'); start != std::string::npos; start = name.find('%', start + 1)) {
        const std::size_t end = name.find_first_not_of("0123456789", start + 1);
        if (end == std::string::npos || name[end] != 'd') continue;
        const std::string width = name.substr(start + 1, end - start - 1);
        NumberedPath pattern;
        pattern.folder_ = path.parent_path();
        pattern.before_ = name.substr(0, start);
        pattern.after_ = name.substr(end + 1);
        if (width.empty() && !beginsWord(pattern.before_, pattern.after_)) return pattern;
        if (width.starts_with('0') && width.size() <= 3) {
            pattern.digits_ = std::stoi(width);
            return pattern;
        }
    }
    return std::nullopt;
}

Path NumberedPath::operator()(std::uint64_t number) const {
    return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

bool NumberedPath::gives(const Path& filename) const {
    const std::string name = filename.string();
    if (name.size() <= before_.size() + after_.size()) return false;
    std::uint64_t number = 0;
    std::from_chars(&name[before_.size()], &name[name.size() - after_.size()], number);
    return (*this)(number).filename() == filename;
}

}  // namespace murmur
