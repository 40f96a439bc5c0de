#include "import/meshes.h"

#include <algorithm>

#include "base/bytes.h"
#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

constexpr std::size_t kStlTitleBytes = 80;
constexpr std::size_t kStlHeaderBytes = kStlTitleBytes + 4;
/// A triangle is a normal, three corners, and two bytes that some programs use for a colour.
constexpr std::size_t kStlTriangleBytes = 50;

std::vector<float> decodeBinaryStl(std::string_view bytes) {
    if (bytes.size() < kStlHeaderBytes) throw InputError("not an STL file, or it is cut short");
    ByteReader in(bytes.substr(kStlTitleBytes));
    const std::uint64_t triangles = in.get<std::uint32_t>();
    if (in.rest().size() < triangles * kStlTriangleBytes)
        throw InputError("not an STL file, or it is cut short: it has no room for its {} triangles",
                         withCommas(triangles));
    requireFewTriangles(triangles);
    std::vector<float> corners;
    for (std::uint64_t left = triangles; left > 0; --left) {
        ByteReader triangle(in.take(kStlTriangleBytes).substr(3 * sizeof(float)));
        for (int number = 0; number < 9; ++number) corners.push_back(triangle.get<float>());
    }
    return corners;
}

/// `text` is in lower case.
std::vector<float> decodeTextStl(std::string_view text) {
    const auto nextWord = [&] {
        constexpr std::string_view kSpaces = " \t\r\n";
        text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
        const std::string_view word = text.substr(0, text.find_first_of(kSpaces));
        text.remove_prefix(word.size());
        return word;
    };
    std::vector<float> corners;
    bool hasEnded = false;
    for (std::string_view word = nextWord(); !word.empty(); word = nextWord()) {
        hasEnded = word.starts_with("endsolid") || (hasEnded && word != "facet");
        if (word != "outer") continue;
        bool isTriangle = nextWord() == "loop";
        for (int index = 0; isTriangle && index < 9; ++index) {
            const bool isInVertex = index % 3 != 0 || nextWord() == "vertex";
            const std::optional<double> number = parseNumber(nextWord());
            isTriangle = isInVertex && number;
            corners.push_back(static_cast<float>(number.value_or(0)));
        }
        if (!isTriangle || nextWord() != "endloop")
            throw InputError(
                "the STL file is damaged: facet {} does not have three vertices of three numbers",
                (corners.size() + 8) / 9);
    }
    if (!hasEnded) throw InputError("the STL file is cut short: it has no 'endsolid'");
    requireFewTriangles(corners.size() / 9);
    return corners;
}

}  // namespace

std::vector<float> decodeStl(std::string_view bytes) {
    // Many binary files start with "solid" too, but the high byte of their count of triangles is zero.
    const bool hasZero = bytes.substr(0, kStlHeaderBytes).find('\0') != std::string_view::npos;
    const bool isUtf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (hasZero && !isUtf16) return decodeBinaryStl(bytes);
    const std::string text = lowercase(decodeText(std::string(bytes)));
    return trimmed(text).starts_with("solid") ? decodeTextStl(text) : decodeBinaryStl(bytes);
}

}  // namespace murmur
