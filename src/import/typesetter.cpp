#include "import/images.h"

#include <raqm.h>

#include <climits>

#include "base/error.h"
#include "base/text.h"

#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H

namespace murmur {
namespace {

constexpr int kLongestLettering = 2040;
/// Text is laid out with this many pixels to the em, which FreeType counts in 64ths.
constexpr int kEmPixels = 1024;
constexpr FT_Pos kOnePixel = 64;
constexpr int kUnhinted = FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP;

class Font {
public:
    explicit Font(std::string_view bytes) {
        FT_Library library = nullptr;
        if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
        library_.reset(library);
        if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()), std::ssize(bytes), 0,
                               &face_) != 0 ||
            !FT_IS_SCALABLE(face_) || FT_Set_Pixel_Sizes(face_, 0, kEmPixels) != 0)
            throw InputError("not a TrueType or OpenType font with outlines");
    }

    /// Returns false unless the font is variable in weight. Its other axes keep their defaults.
    bool setWeight(int weight) {
        constexpr FT_Fixed kOne = 1 << 16;
        FT_MM_Var* variation = nullptr;
        if (FT_Get_MM_Var(face_, &variation) != 0) return false;
        std::vector<FT_Fixed> coordinates;
        bool hasWeights = false;
        for (const FT_Var_Axis& axis : std::span(variation->axis, variation->num_axis)) {
            const bool isWeight = axis.tag == FT_MAKE_TAG('w', 'g', 'h', 't');
            coordinates.push_back(isWeight ? std::min(std::max(weight * kOne, axis.minimum), axis.maximum)
                                           : axis.def);
            hasWeights = hasWeights || isWeight;
        }
        FT_Done_MM_Var(library(), variation);
        return hasWeights &&
               FT_Set_Var_Design_Coordinates(face_, coordinates.size(), coordinates.data()) == 0;
    }

    [[nodiscard]] FT_Library library() const { return library_.get(); }
    [[nodiscard]] FT_Face face() const { return face_; }

    /// Returns a glyph's outline, which is valid until the next call.
    [[nodiscard]] FT_Outline& outlineOf(unsigned glyph, const FT_Vector& at) const {
        if (FT_Load_Glyph(face_, glyph, kUnhinted) != 0) throw InputError("the font is damaged");
        FT_Outline_Translate(&face_->glyph->outline, at.x, at.y);
        return face_->glyph->outline;
    }

private:
    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
    FT_Face face_ = nullptr;  ///< The library owns it.
};

struct PlacedGlyph {
    unsigned index;
    FT_Vector at;
};

void layOutLine(std::string_view line, FT_Pos baseline, const Font& font, std::vector<PlacedGlyph>& placed) {
    const std::unique_ptr<raqm_t, decltype(&raqm_destroy)> layout(raqm_create(), raqm_destroy);
    // Raqm 0.10.2 treats the size as a count of characters, and reads on until a terminating zero.
    const std::string terminated(line);
    if (!raqm_set_text_utf8(layout.get(), terminated.c_str(), terminated.size()) ||
        !raqm_set_freetype_face(layout.get(), font.face()) ||
        !raqm_set_freetype_load_flags(layout.get(), kUnhinted) || !raqm_layout(layout.get()))
        throw InputError("it cannot be laid out");
    std::size_t count = 0;
    const raqm_glyph_t* first = raqm_get_glyphs(layout.get(), &count);
    const std::span glyphs(first, count);
    FT_Pos pen = 0;
    for (const raqm_glyph_t& glyph : glyphs) pen -= glyph.x_advance;
    pen /= 2;
    for (const raqm_glyph_t& glyph : glyphs) {
        if (glyph.index == 0) {
            throw InputError(
                "the font has no '{}'; set shape.font to one that has",
                firstCharacters(line.substr(std::min<std::size_t>(glyph.cluster, line.size())), 1));
        }
        placed.push_back({glyph.index, {pen + glyph.x_offset, baseline + glyph.y_offset}});
        pen += glyph.x_advance;
    }
}

FT_BBox inkOf(const std::vector<PlacedGlyph>& glyphs, const Font& font) {
    FT_BBox all{LONG_MAX, LONG_MAX, LONG_MIN, LONG_MIN};
    for (const PlacedGlyph& glyph : glyphs) {
        FT_Outline& outline = font.outlineOf(glyph.index, glyph.at);
        if (outline.n_points == 0) continue;
        FT_BBox own;
        FT_Outline_Get_CBox(&outline, &own);
        all = {std::min(all.xMin, own.xMin), std::min(all.yMin, own.yMin), std::max(all.xMax, own.xMax),
               std::max(all.yMax, own.yMax)};
    }
    if (all.xMin >= all.xMax || all.yMin >= all.yMax) throw InputError("it is blank");
    return all;
}

/// FreeType calls this for each row of a glyph, from the bottom.
void inkSpans(int y, int count, const FT_Span* spans, void* into) {
    constexpr int kHalfCovered = 128;
    GreyImage& picture = *static_cast<GreyImage*>(into);
    std::uint16_t* row = &picture.pixels[static_cast<std::size_t>(picture.height - 1 - y) * picture.width];
    for (const FT_Span& span : std::span(spans, count)) {
        if (span.coverage >= kHalfCovered) std::fill_n(row + span.x, span.len, 0);
    }
}

}  // namespace

void requireFont(std::string_view font) {
    std::ignore = Font(font);
}

GreyImage typeset(const std::string& text, std::string_view fontBytes, int weight) {
    Font font(fontBytes);
    if (!font.setWeight(weight) && weight != Typeface::kRegular)
        throw InputError(
            "shape.font_weight is {}, but the font has only one weight; set shape.font to a variable font",
            weight);
    std::vector<PlacedGlyph> glyphs;
    FT_Pos baseline = 0;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.empty()) layOutLine(line, baseline, font, glyphs);
        baseline -= font.face()->size->metrics.height;
    }
    const FT_BBox ink = inkOf(glyphs, font);
    const FT_Fixed scale =
        FT_DivFix(kLongestLettering * kOnePixel,
                  std::max({ink.xMax - ink.xMin, ink.yMax - ink.yMin, kLongestLettering * kOnePixel}));
    const auto pixelsIn = [&](FT_Pos length) {
        return static_cast<int>(
            std::clamp<FT_Pos>(FT_MulFix(length, scale) / kOnePixel + 1, 1, kLongestLettering));
    };
    GreyImage picture{pixelsIn(ink.xMax - ink.xMin), pixelsIn(ink.yMax - ink.yMin), {}};
    picture.pixels.assign(static_cast<std::size_t>(picture.width) * picture.height, UINT16_MAX);

    FT_Raster_Params raster{};
    raster.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP;
    raster.gray_spans = inkSpans;
    raster.user = &picture;
    raster.clip_box = {0, 0, picture.width, picture.height};
    const FT_Matrix shrink{scale, 0, 0, scale};
    for (const PlacedGlyph& glyph : glyphs) {
        FT_Outline& outline = font.outlineOf(glyph.index, {glyph.at.x - ink.xMin, glyph.at.y - ink.yMin});
        FT_Outline_Transform(&outline, &shrink);
        if (FT_Outline_Render(font.library(), &outline, &raster) != 0)
            throw InputError("the font is damaged");
    }
    if (std::ranges::none_of(picture.pixels, GreyImage::isDark))
        throw InputError("its letters are too small to see; break it into lines");
    return picture;
}

}  // namespace murmur
