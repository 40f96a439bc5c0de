#include "base/text.h"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <locale>
#include <numeric>

#include "base/error.h"

namespace murmur {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    std::u16string units(bytes.size() / 2, 0);
    bytes.copy(reinterpret_cast<char*>(units.data()), 2 * units.size());
    for (char16_t& unit : units) unit = bigEndian ? unit << 8 | unit >> 8 : unit;
    std::u8string text(3 * units.size(), 0);
    std::mbstate_t state{};
    const char16_t* read = nullptr;
    char8_t* written = nullptr;
    std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic())
        .out(state, units.data(), units.data() + units.size(), read, text.data(), text.data() + text.size(),
             written);
    if (read != units.data() + units.size())
        throw InputError("it is not text: it starts as UTF-16 does, but byte {} is no part of that",
                         2 * (read - units.data()));
    return {text.data(), written};
}

}  // namespace

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    while (!text.empty()) {
        if (kBlanks.find(text.front()) != std::string_view::npos) {
            text.remove_prefix(1);
        } else if (kBlanks.find(text.back()) != std::string_view::npos) {
            text.remove_suffix(1);
        } else if (text.starts_with(kNoBreakSpace)) {
            text.remove_prefix(kNoBreakSpace.size());
        } else if (text.ends_with(kNoBreakSpace)) {
            text.remove_suffix(kNoBreakSpace.size());
        } else {
            break;
        }
    }
    return text;
}

bool isAmong(std::string_view word, std::string_view words) {
    return std::ranges::count(split(words, ' '), word) > 0;
}

bool hasDigit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
    return fmt::format("{}", fmt::join(words, separator));
}

std::string withCommas(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
    return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
    return withCommas(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    // Older releases of libc++, such as Apple's, have no from_chars for a double.
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    // Ignore range errors, since only newer versions of fast_float report one for a number that rounds to 0.
    if (error == std::errc::invalid_argument || end != text.data() + text.size() || !std::isfinite(number))
        return {};
    return number;
}

/// The libraries in third_party call this in place of strtod(), which follows the host program's locale.
extern "C" double readNumberInC(const char* text, char** end) {
    double number = 0;
    const char* start = text + (*text == '+' ? 1 : 0);
    const char* stop = fast_float::from_chars(start, start + std::strlen(start), number).ptr;
    if (end != nullptr) *end = const_cast<char*>(stop);
    return number;
}

std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates) {
    const std::string wanted = lowercase(word.substr(0, 100));
    // Leaving out a key's table, or naming the wrong one, counts as a single mistake.
    const auto lastPart = [](std::string_view key) { return key.substr(key.rfind('.') + 1); };
    const auto cost = [&](const std::string& candidate) {
        return std::min(2 * editDistance(wanted, candidate),
                        2 * editDistance(lastPart(wanted), lastPart(candidate)) + 3);
    };
    const auto nearest = std::ranges::min_element(candidates, {}, cost);
    return nearest == candidates.end() ? "" : *nearest;
}

std::string decodeText(std::string bytes) {
    if (bytes.size() >= 2) {
        if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) {
            bytes = fromUtf16(bytes, false);
        } else if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) {
            bytes = fromUtf16(bytes, true);
        }
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

std::string_view firstCharacters(std::string_view text, std::size_t count) {
    const auto& codec =
        std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    const std::u8string bytes(text.begin(), text.end());
    std::mbstate_t state{};
    return text.substr(0, codec.length(state, bytes.data(), bytes.data() + bytes.size(), count));
}

bool isUtf8(std::string_view text, std::size_t maxCharacters) {
    return firstCharacters(text, maxCharacters).size() == text.size();
}

std::string printable(std::string_view text, std::size_t longest) {
    const auto isInsideCharacter = [&](std::size_t at) {
        return at < text.size() && (text[at] & 0xC0) == 0x80;
    };
    while (longest > 0 && isInsideCharacter(longest)) --longest;
    std::string shown(text.substr(0, longest));
    for (char& letter : shown) {
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F') letter = '?';
    }
    // Bytes that are not valid UTF-8 are replaced too.
    for (std::size_t valid = 0; valid < shown.size(); ++valid) {
        valid += firstCharacters(std::string_view(shown).substr(valid), shown.size()).size();
        if (valid < shown.size()) shown[valid] = '?';
    }
    return text.size() > longest ? shown + "..." : shown;
}

}  // namespace murmur
