#include "recording/codec.h"

#include <algorithm>

#include "recording/sections.h"
#include "scene/user_rule.h"
#include "step/flock.h"
#include "tables/start_csv.h"

namespace murmur {
namespace {

enum AttachmentKind : std::uint8_t {
    kGreys,
    kStartTable,
    kMesh,
    kGreysAndMore,
    kRule,
    kTypeface,
    kStartTableAndMore,
    kGreysAndColors
};

constexpr std::uint64_t kMaxTexts = 1 << 16;

bool isValid(const GreyImage& image) {
    const auto fills = [&](const GreyImage::Levels& levels) {
        return std::ssize(levels) == static_cast<std::ptrdiff_t>(image.width) * image.height;
    };
    return !image.pixels.empty() && fills(image.pixels) && fills(image.asWalls()) &&
           fills(image.asHeights(true)) &&
           (image.colors.empty() || image.colors.size() == image.pixels.size() ||
            image.colors.size() == 2 * image.pixels.size());
}

bool isValid(const StartTable& table) {
    bool valid = table.dimensions() >= 2 && table.numbers().size() % table.columns() == 0;
    for (std::size_t i = 0; valid && i < table.numbers().size(); ++i)
        valid = fitsStartColumn(table.numbers()[i], i % table.columns(), table.dimensions());
    for (std::size_t row = 0; valid && !table.speciesNames.empty() && row < table.rows(); ++row)
        valid = !(table.row(row)[table.columns() - 2] >= static_cast<double>(table.speciesNames.size()));
    for (const auto& [name, numbers] : table.memory) valid = valid && numbers.size() == table.rows();
    return valid && (table.ids.empty() || (table.ids.size() == table.rows() && areIds(table.ids, kMaxIds)));
}

bool isValid(const Mesh& mesh) {
    return !mesh.corners.empty() && mesh.corners.size() % 9 == 0 &&
           mesh.corners.size() / 9 <= Mesh::kMaxTriangles &&
           std::ranges::all_of(mesh.corners, [](float number) { return std::abs(number) <= 1; });
}

bool isValid(const SharedRule& rule) {
    return rule.rule != nullptr;
}

bool isValid(const Typeface& typeface) {
    return std::ranges::all_of(typeface.texts, [](const auto& entry) { return isValid(*entry.second); });
}

void putGreys(ByteWriter& out, const GreyImage& image) {
    out.putCount(image.width);
    out.putCount(image.height);
    out.putArray(image.pixels);
}

void putContent(ByteWriter& out, const GreyImage& image) {
    const bool hasMore = !image.walls.empty() || !image.elevations.empty() || !image.colors.empty();
    putGreys(putTag(out, !image.colors.empty() ? kGreysAndColors : hasMore ? kGreysAndMore : kGreys), image);
    if (!hasMore) return;
    out.putArray(image.walls);
    out.putArray(image.elevations);
    if (!image.colors.empty()) out.putArray(image.colors);
}

void putContent(ByteWriter& out, const StartTable& table) {
    out.putCount(kStartTableAndMore);
    out.putCount(table.dimensions());
    out.putArray(table.numbers());
    putEach(out, table.speciesNames, [&](const std::string& name) { out.putArray(name); });
    out.put(table.drawStep.has_value());
    if (table.drawStep) out.putCount(*table.drawStep);
    out.putArray(table.ids);
    out.putCount(table.memory.size());
    for (const auto& [name, numbers] : table.memory) {
        out.putArray(name);
        out.putArray(numbers);
    }
}

void putContent(ByteWriter& out, const Mesh& mesh) {
    putTag(out, kMesh).putArray(mesh.corners);
}

void putContent(ByteWriter& out, const Typeface& typeface) {
    putTag(out, kTypeface).putCount(typeface.texts.size());
    for (const auto& [text, picture] : typeface.texts) {
        out.putArray(text);
        putGreys(out, *picture);
    }
}

void putContent(ByteWriter& out, const SharedRule& rule) {
    putTag(out, kRule).putArray(rule.text());
}

GreyImage getGreys(ByteReader& in) {
    const auto side = [&] { return static_cast<int>(in.getCount(GreyImage::kLongestSide)); };
    return {side(), side(), in.getArray<std::uint16_t>()};
}

Typeface getTypeface(ByteReader& in) {
    Typeface typeface;
    for (std::uint64_t left = in.getCount(kMaxTexts); left > 0; --left) {
        const std::string text = in.getText();
        typeface.texts[text] = std::make_shared<const GreyImage>(getGreys(in));
    }
    return typeface;
}

StartTable getStartTable(ByteReader& in, bool hasMore) {
    StartTable table{static_cast<int>(in.getCount(3)), in.getArray<double>()};
    if (!hasMore) return table;
    table.speciesNames = getEach(in, kMaxBoids, [&] { return in.getText(); });
    if (in.getFlag()) table.drawStep = in.getCount();
    table.ids = in.getArray<std::uint32_t>();
    for (std::uint64_t left = in.getCount(kMaxStateWords); left > 0; --left) {
        const std::string name = in.getText();
        table.memory[name] = in.getArray<double>();
    }
    return table;
}

Attachment getContent(ByteReader& in) {
    const std::uint64_t kind = in.getCount();
    if (kind > kGreysAndColors) throw unknownPart("a kind of attached file");
    if (kind == kStartTable || kind == kStartTableAndMore)
        return getStartTable(in, kind == kStartTableAndMore);
    if (kind == kRule) return compileRule(in.getText(), "the rule that it carries");
    if (kind == kMesh) return Mesh{in.getArray<float>()};
    if (kind == kTypeface) return getTypeface(in);
    GreyImage image = getGreys(in);
    if (kind != kGreys) {
        image.walls = in.getArray<std::uint16_t>();
        image.elevations = in.getArray<std::uint16_t>();
    }
    if (kind == kGreysAndColors) image.colors = in.getArray<std::uint32_t>();
    return image;
}

}  // namespace

void encode(ByteWriter& out, const Attachment& attachment) {
    std::visit([&](const auto& content) { putContent(out, content); }, attachment);
}

SharedAttachment decodeAttachment(ByteReader& in) {
    Attachment attachment = getContent(in);
    if (!std::visit([](const auto& content) { return isValid(content); }, attachment))
        throw InputError("a file that it carries is damaged");
    return std::make_shared<const Attachment>(std::move(attachment));
}

}  // namespace murmur
