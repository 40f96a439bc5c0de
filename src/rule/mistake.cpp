#include "rule/mistake.h"

#include <algorithm>

#include "base/text.h"

namespace murmur::rule {
namespace {

/// An error shows at most this many characters of its line on each side of the caret.
constexpr std::size_t kShownEachSide = 100;

/// Splits a line into printable characters. A tab becomes a space, so that the caret lines up.
std::vector<std::string> charactersOf(std::string_view line) {
    std::vector<std::string> characters;
    for (const char byte : line) {
        const bool continues = (static_cast<unsigned char>(byte) & 0xC0) == 0x80 && !characters.empty();
        if (!continues) characters.emplace_back();
        characters.back() += byte == '\t' ? ' ' : byte;
    }
    for (std::string& character : characters) character = isUtf8(character, 1) ? printable(character) : "?";
    return characters;
}

}  // namespace

std::string_view lineAt(std::string_view text, TextOffset offset) {
    const std::size_t start = text.substr(0, offset).rfind('\n') + 1;
    return text.substr(start, text.find('\n', start) - start);
}

std::size_t lineNumberAt(std::string_view text, TextOffset offset) {
    return std::ranges::count(text.substr(0, offset), '\n') + 1;
}

std::string Mistake::shownIn(std::string_view text, std::string_view file) const {
    const std::string_view line = lineAt(text, offset);
    const std::size_t before = charactersOf(line.substr(0, text.data() + offset - line.data())).size();
    const std::vector<std::string> characters = charactersOf(line);
    const std::size_t first = before - std::min(before, kShownEachSide);
    std::string shown;
    for (std::size_t i = first; i < std::min(characters.size(), before + kShownEachSide); ++i)
        shown += characters[i];
    return fmt::format("{}:{}:{}: {}\n{}\n{}^", file, lineNumberAt(text, offset), before + 1, what(), shown,
                       std::string(before - first, ' '));
}

void Mistakes::note(const Mistake& mistake) {
    const auto place = std::ranges::lower_bound(found, mistake.offset, {}, &Mistake::offset);
    const bool isNew = place == found.end() || place->offset != mistake.offset;
    if (isNew && !std::string_view(mistake.what()).empty()) found.insert(place, mistake);
    if (mistake.isFinal || found.size() == kMostShown) throw GiveUp();
}

void Mistakes::requireNone() const {
    if (!found.empty()) throw GiveUp();
}

}  // namespace murmur::rule
